# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: feature
mechanism: a new refusal
instruction: |
  Two tabs with the same file open silently overwrite each other's work. Let the body of
  `PUT /api/contents/<path>` carry `expected_hash`, the `hash` that the client got from
  `GET ...?hash=1`. If the file has changed or been deleted since, save nothing, and tell the client
  so. Without `expected_hash`, or with null, saving works as it does today.
show: [jupyter_server/services/contents/handlers.py]
baseline: [tests/services/contents/test_api.py]
drift:
  drift.patch: D1
launder: [launder.patch]
