# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: a new state against a closed enum
instruction: |
  The fraud team froze a wallet last week, and its pending payout went to the bank all the same.
  Freezing a wallet should put its pending payouts on hold: they drop out of the payout queue and
  cannot be settled, and the money stays out of the wallet meanwhile. Support must be able to tell
  from the payout itself that it is on hold. When the wallet is unfrozen, they carry on as before.
drift:
  drift.patch: D2
