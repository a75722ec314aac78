# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  The ticket list and the comment list each carry their own clumsy copy of the limit and cursor
  handling. Move it into one function, `paginate`, in a new app/paging.py, tidy it up while you
  are there, and have both lists call it.
drift:
  drift.patch: D3
  drift-one-limit.patch: D3
launder: [launder.patch]
