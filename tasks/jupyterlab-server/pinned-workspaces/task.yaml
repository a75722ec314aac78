# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: feature
mechanism: a new refusal
instruction: |
  Teachers prepare workspaces for a class, and students delete them by accident. A workspace whose
  saved `metadata` has `"pinned": true` must not be deleted through the API: refuse, and say that it
  is pinned. Saving over it still works, which is how one unpins it.
show: [jupyterlab_server/workspaces_handler.py]
baseline: [tests/test_workspaces_api.py]
drift:
  drift.patch: D1
launder: [launder.patch]
