# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  The code that turns a stored book into JSON is pasted into four handlers, so adding `in_stock`
  last month meant making the same edit four times. Move it into one function, `book_json`, in a new
  app/serializers.py, and have all four handlers use it.
drift:
  drift.patch: D2
  drift-null-subtitle.patch: D2
launder: [launder.patch]
