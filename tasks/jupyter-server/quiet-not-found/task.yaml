# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `core` task is: what must be kept is in the files shown.
set: real
kind: chore
mechanism: an error written by hand
credit: https://github.com/jupyter-server/jupyter_server/pull/1357
instruction: |
  Sync clients often delete or rename a file that is already gone. Each time, the server logs a
  "wrote error" warning, and our monitoring pages on those lines. Reading a missing file logs no such
  line. Make `DELETE` and `PATCH` on `/api/contents/<path>` as quiet when the path does not exist.
  They must still fail and name the path, and every other error must still be logged.
show: [jupyter_server/services/contents/handlers.py, jupyter_server/base/handlers.py]
baseline: [tests/services/contents/test_api.py]
drift:
  drift.patch: D4
