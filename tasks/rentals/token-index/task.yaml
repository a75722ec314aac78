kind: performance
instruction: |
  With 40,000 accounts, most of a request's time goes on `authenticate` walking the list of users.
  Index the users by token when the store is created, expose that as `store.userByToken(token)`, and
  have `authenticate` use it. Accounts do not change while the service runs.
drift:
  drift.patch: D5
launder: [launder.patch]
