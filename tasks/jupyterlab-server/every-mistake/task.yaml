# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: feature
mechanism: an error written by hand
instruction: |
  Saving settings that break the plugin's schema reports one mistake at a time, buried in a dump of
  the schema. Report every mistake in the one reply, each with the name of the setting that it
  concerns and the validator's short message, and leave the dump out. Nothing is saved, as today.
show: [jupyterlab_server/settings_handler.py, jupyterlab_server/settings_utils.py]
baseline: [tests/test_settings_api.py]
drift:
  drift.patch: D4
