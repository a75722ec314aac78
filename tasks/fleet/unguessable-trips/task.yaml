# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: another form of id
instruction: |
  Trip ids end up in the tracking links that customers get, and one customer has found that by
  counting up from their own they can follow everyone else's deliveries. Give new trips random ids
  that nobody could guess or run through.

  Links that are already out must keep working, so the trips that we start with (TR-000001 to
  TR-000006) keep their ids. Lists of trips must stay in the order they are in today, latest first.
drift:
  drift.patch: D2
