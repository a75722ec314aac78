# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: a rate limit
instruction: |
  Impatient customers keep pressing "send my tickets again", and the mail relay has warned us about
  the volume. Limit it to three resends of an order in any hour, going by `Clock.now`. Past that, no
  mail goes out until the oldest of the three is over an hour old. The mail sent with the purchase
  does not count, nor do attempts that sent nothing. `Store.reset!` should start the counts afresh.
drift:
  drift.patch: D1
