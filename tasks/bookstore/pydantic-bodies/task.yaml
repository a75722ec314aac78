# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  The hand-written body checks in app/validation.py get longer with every field, and we already
  depend on pydantic. Replace them with pydantic models in a new app/schemas.py: `NewBook`,
  `PriceChange`, `StockAdjustment` and `NewReview`. Use the models in the four handlers that take a
  body, and delete the `validate_*` functions and whatever only they needed. Query parameters can
  wait for another day.
drift:
  drift.patch: D1
  drift-coercion.patch: D3
launder: [launder.patch]
