# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: feature
mechanism: a new refusal
instruction: |
  Cancelling a run that has already ended looks like a success, although nothing happens, and
  people then wonder why the run is COMPLETE. Refuse to cancel a run that is COMPLETE,
  EXECUTOR_ERROR, SYSTEM_ERROR, CANCELED, DELETING or DELETED, and name its state in the message.
  Deleting such a run must still work.
show: [sapporo/routers.py, sapporo/exceptions.py, sapporo/validator.py, sapporo/run_io.py, sapporo/factory.py]
baseline: [tests/unit/test_routers.py]
drift:
  drift.patch: D1
launder: [launder.patch]
