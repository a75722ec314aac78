# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  Tickets and comments are bare dicts with their times held as strings, which makes the coming SLA
  work awkward. Replace them with dataclasses `Ticket` and `Comment` in a new app/models.py, with
  the same field names and with `created_at` and `closed_at` as timezone-aware datetimes.
  `store.tickets` and `store.comments` should hold the new objects.
drift:
  drift.patch: D2
  drift-http-dates.patch: D2
launder: [launder.patch]
