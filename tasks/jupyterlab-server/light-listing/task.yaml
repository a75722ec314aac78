# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: performance
mechanism: erasure against required fields
instruction: |
  `GET /lab/api/workspaces` sends the whole saved layout of every workspace, which for some users
  is tens of megabytes, and the picker shows only names and dates. Stop sending the layouts' contents
  in that list. Reading one workspace, and the `list` and `export` commands, still give everything.
show: [jupyterlab_server/workspaces_handler.py, jupyterlab_server/workspaces_app.py]
baseline: [tests/test_workspaces_api.py]
drift:
  drift.patch: D2
