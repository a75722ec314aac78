# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: erasure against required fields
instruction: |
  Our privacy notice says that we forget people when they close their account, and we don't. From
  now on, closing a customer must erase their name, email address and phone number from the
  database, along with the account holder and IBAN of each of their payouts. They should be able to
  sign up again later with the same address.

  The books have to stay whole: the customer's row, wallets, payouts and ledger entries all remain,
  and can be read as before. Leave accounts that are already closed to a later clean-up.
drift:
  drift.patch: D2
