kind: chore
instruction: |
  A clean-up script left appointments that point at deleted patients, because the database has no
  foreign keys. Declare them for an appointment's patient, clinician and room, and make sure SQLite
  enforces them. The three look-ups that `book_appointment` does before its insert are then wasted
  queries, so take them out.
drift:
  drift.patch: D1
launder: [launder.patch]
