# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  We move to Postgres next quarter, and I would like that change to touch src/store.js alone. Make
  every function that the store exports `async` now, with the same names and arguments and the data
  still in memory, and update the code that calls them.
drift:
  drift.patch: D1
  drift-catch-all.patch: D1
launder: [launder.patch]
