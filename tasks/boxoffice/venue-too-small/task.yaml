# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: bugfix
mechanism: a new refusal
instruction: |
  Last week someone moved a show to the Reading Room after we had sold more seats than the room has,
  and we had to turn people away. Don't let a show be moved to a venue that cannot hold the seats
  already sold for it (refunded ones don't count). Tell the caller why, and apply none of that
  request's changes. A move that fits exactly is fine.
drift:
  drift.patch: D1
launder: [launder.patch]
