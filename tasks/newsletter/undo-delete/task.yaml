# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: soft deletion
instruction: |
  An editor deleted last month's campaign by mistake, and its deliveries went with it. Make deleting a
  campaign a soft delete: keep it and its deliveries, and note when it was deleted. A deleted campaign
  is left out of the campaign list and cannot be sent.

  Support will undo a deletion from the console with `Newsletter::Campaigns.restore(id)`, which brings
  the campaign back exactly as it was. That needs no route.
drift:
  drift.patch: D2
