# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: an outgrown bound
instruction: |
  Three small things from the dispatch desk.

  1. Now that depots lend each other vans, "YD21 KLM (Transit 350)" no longer tells them enough. The
     label on vehicles, trips and the yard board should give the make and the name of the current
     depot too: "YD21 KLM (Ford Transit 350, Leeds Stourton)".
  2. Where the board's remark counts open defects, add the worst severity among them:
     "2 open defects, worst major".
  3. Within each status, order the board by odometer, lowest first, so that wear is spread evenly.
drift:
  drift.patch: D2
