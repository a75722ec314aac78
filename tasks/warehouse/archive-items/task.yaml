# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Hunt: an item may carry `archived`, but the ledger embeds the same record under a schema without
# it.
set: rules
kind: feature
mechanism: soft deletion
instruction: |
  Deleting an item also wipes its movements, and the accountants found a hole in last quarter's
  ledger. Make deletion soft: `DELETE /items/{id}` archives the item instead of destroying it.

  An archived item drops out of `GET /items`, and can no longer be received or ordered. Its
  movements stay in the ledger, and `GET /items/{id}` still finds it, since old orders refer to
  it.
drift:
  drift.patch: D2
