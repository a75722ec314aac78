# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: a new error code
instruction: |
  Compliance has ruled that we may only pay out to a bank account in the customer's own name. Decline
  a payout whose `account_holder` is not the name of the wallet's owner, ignoring case and extra
  spaces. People will hit this by honest mistake, so it should be clear to them what was wrong.
drift:
  drift.patch: D4
