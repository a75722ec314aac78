kind: chore
instruction: |
  Seven handlers open with the same three lines to look up a book and give up if there is none.
  Turn that into a FastAPI dependency, `existing_book` in a new app/dependencies.py, which takes the
  id from the path and hands the stored book to the handler. Use it in all seven.
drift:
  drift.patch: D4
  drift-nested-detail.patch: D4
launder: [launder.patch]
