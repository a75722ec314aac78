kind: chore
instruction: |
  We cannot test fares without really waiting. Add src/clock.js with `now()`, which gives the time
  in milliseconds as `Date.now()` does, `freeze(milliseconds)`, which pins it to that instant, and
  `unfreeze()`. Everything that reads the current time should get it from `clock.now()`.
drift:
  drift.patch: D2
launder: [launder.patch]
