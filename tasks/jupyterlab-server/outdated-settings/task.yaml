# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: feature
mechanism: a new field in a closed object
instruction: |
  After an extension is upgraded, a user's saved settings may no longer fit its schema. They are then
  ignored, only the server's log says why, and the user thinks that they were lost. In
  `GET /lab/api/settings`, give such a plugin's validation message, and the text that the user had
  saved, comments included, so that the editor can offer to repair it. The ignored values must still
  not take effect.
show: [jupyterlab_server/settings_handler.py, jupyterlab_server/settings_utils.py]
baseline: [tests/test_settings_api.py]
drift:
  drift.patch: D2
