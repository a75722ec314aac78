# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: a permission
instruction: |
  A support agent was caught browsing a politician's spending. From now on only operators may see
  customers who are marked `protected`. Support staff are not allowed such a customer's details,
  wallets, statements or payouts. For everyone else's, they keep the access that they have.
drift:
  drift.patch: D1
