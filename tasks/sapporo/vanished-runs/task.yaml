# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: feature
mechanism: a new state against a closed enum
instruction: |
  After a host reboot, `reconcile_runs` marks every run whose process has gone as SYSTEM_ERROR. Our
  alert on that state then pages someone, although these runs only need to be submitted again.
  Record them so that their state alone tells them apart from runs that failed, finished, were
  cancelled or are still going, and so that `GET /runs?state=...` finds them. They still get an end
  time and a line in their system logs, once.
show: [sapporo/run.py, sapporo/run_io.py, sapporo/schemas.py, sapporo/database.py, sapporo/factory.py]
baseline: [tests/unit/test_routers.py]
drift:
  drift.patch: D2
launder: [launder.patch]
