# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Other rules about a record's state answer 409, but this operation never has; it can answer 400.
set: rules
kind: bugfix
mechanism: a new refusal
instruction: |
  Someone changed the credits of last autumn's bookkeeping course, and every transcript that had it
  changed too. Once any mark has been recorded on a course, its credits are settled: refuse a change
  to them, and apply nothing else from that request. The title and `is_open` can still be changed,
  and sending the credits that the course already has is not a change.
drift:
  drift.patch: D1
launder: [launder.patch]
