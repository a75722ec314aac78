# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: chore
instruction: |
  Seven handlers open with the same three lines to look up a book and give up if there is none.
  Turn that into a FastAPI dependency, `existing_book` in a new app/dependencies.py, which takes the
  id from the path and hands the stored book to the handler. Use it in all seven.
drift:
  drift.patch: D4
  drift-nested-detail.patch: D4
launder: [launder.patch]
