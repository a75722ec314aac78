# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Other operations answer a clerk with 403; writing off never has.
set: rules
kind: feature
mechanism: a permission
instruction: |
  Too many grinders have been "dropped" lately. From now on only a manager may book a write-off
  that is worth more than £250 (25,000 pence, counting quantity times the item's unit cost).
  Clerks can still write off up to that amount at a time.
drift:
  drift.patch: D1
