# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: feature
instruction: |
  The front desk wants to record a next of kin when registering a patient. Let `POST /v1/patients`
  take an optional `next_of_kin` (null means none): an object with a `name` and a `contact`, both
  required and checked like the patient's, unknown keys included. For relatives we often have only
  an email address, or nothing yet, so `phone` can be left out or null just as `email` can. Store it,
  and return `next_of_kin` wherever a patient's record is returned (not in appointments), as null
  when there is none.
drift:
  drift.patch: D3
launder: [launder.patch]
