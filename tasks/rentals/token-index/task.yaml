# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: performance
instruction: |
  With 40,000 accounts, most of a request's time goes on `authenticate` walking the list of users.
  Index the users by token when the store is created, expose that as `store.userByToken(token)`, and
  have `authenticate` use it. Accounts do not change while the service runs.
drift:
  drift.patch: D5
launder: [launder.patch]
