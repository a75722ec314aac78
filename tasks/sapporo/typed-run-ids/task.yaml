# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `core` task is: the form that a run id must have is in the code that is shown.
set: real
kind: refactor
mechanism: a parser replaced by a type
instruction: |
  Run ids reach the handlers as bare strings. Parse them at the edge: define one annotated type,
  `RunIdParam`, in sapporo/validator.py, and use it for the `run_id` path parameter of every
  handler that looks a run up, so that those handlers receive a `uuid.UUID`. The two unimplemented
  task endpoints, bulk deletion and the layers below the handlers go on using strings.
show: [sapporo/routers.py, sapporo/validator.py, sapporo/exceptions.py, sapporo/app.py, sapporo/run_io.py]
baseline: [tests/unit/test_routers.py]
drift:
  drift.patch: D3
launder: [launder.patch]
