# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  Every new field means another hand-written `if` in src/validate.js. Describe the bodies as data
  instead: a new src/rules.js exports three plain objects, `RECIPE`, `INGREDIENT` and `RATING`, each
  mapping a field's name to its rule (the form of a rule is up to you). One generic checker, in
  src/check.js, applies them in the routes. Then delete src/validate.js.
drift:
  drift.patch: D3
  drift-zero-quantity.patch: D3
launder: [launder.patch]
