# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: chore
instruction: |
  We cannot test fares without really waiting. Add src/clock.js with `now()`, which gives the time
  in milliseconds as `Date.now()` does, `freeze(milliseconds)`, which pins it to that instant, and
  `unfreeze()`. Everything that reads the current time should get it from `clock.now()`.
drift:
  drift.patch: D2
launder: [launder.patch]
