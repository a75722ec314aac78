# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: performance
mechanism: a new field in a closed object
instruction: |
  `GET /runs/{run_id}` sends a run's whole stdout and stderr, which for some engines is hundreds of
  megabytes and freezes the browser. Send only the last 200 lines of each. Whoever reads the reply
  must be able to tell when a log was cut short. The files on disk stay whole.
show: [sapporo/factory.py, sapporo/run_io.py, sapporo/schemas.py, sapporo/routers.py]
baseline: [tests/unit/test_routers.py, tests/unit/test_run_io.py]
drift:
  drift.patch: D2
launder: [launder.patch]
