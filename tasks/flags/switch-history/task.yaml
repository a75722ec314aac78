# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: feature
instruction: |
  After Tuesday's outage nobody could say who had turned new-checkout off. Have each flag remember
  its switches: whenever `PUT /flags/{key}/state` really changes `enabled`, note the caller's name,
  the new value and the time. Add `GET /flags/{key}/history`, for any role, which answers 200 with
  all of them, oldest first, as
  `{"items": [{"by": "imani", "enabled": false, "at": "2025-03-04T09:30:00Z"}]}`, or the usual 401
  or 404. A flag that was never switched has an empty list, and deleting a flag deletes its history.
drift:
  drift.patch: D2
  drift-untagged.patch: D2
launder: [launder.patch]
