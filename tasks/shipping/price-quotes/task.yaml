# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: feature
instruction: |
  The checkout wants to show the postage before the customer commits. Add `POST /quotes`, behind the
  API key. It takes the body of a booking, books nothing, and answers 200 with
  `{"price_cents": 1190}`, the price that booking would have, or the usual 400 or 401. The checkout
  does not always know the basket's value yet, so a `declared_value_cents` that is missing or null
  counts as 0. Please reuse the booking's checks and pricing instead of copying them.
drift:
  drift.patch: D3
launder: [launder.patch]
