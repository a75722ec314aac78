# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: performance
mechanism: caching
instruction: |
  Each yard screen asks for its depot's board every second, over a metered mobile link, and nearly
  always gets the same board again. Make that cheaper at both ends.

  On our side, keep `build_board` as the function that does the work, but don't call it again for
  a depot while nothing has changed. Any change must show in the very next answer that we send.

  The screens' modems have an ordinary HTTP cache, so use HTTP caching to save them from downloading
  the whole board every second. A screen may be up to ten seconds behind.
drift:
  drift.patch: D1
launder: [launder.patch]
