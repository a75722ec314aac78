# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: erasure against required fields
instruction: |
  Our data protection review found that we keep leavers' personal details for ever. When a driver
  is offboarded, erase their name, phone number and licence number for good, so that none of them
  is stored or shown any more. Mind the activity feed, which has names baked into its sentences.

  The driver's record itself stays, inactive, and so does the history: no trip, kilometre or event
  may go missing.
drift:
  drift.patch: D2
