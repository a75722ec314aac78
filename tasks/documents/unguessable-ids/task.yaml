# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# A hunt task. Ids are opaque and unbounded where they are called ids, but the manifest sends one
# as a barcode of at most 24 characters.
set: rules
kind: feature
mechanism: another form of id
instruction: |
  Document ids count upwards, so anyone who is sent one can tell how many documents we hold and guess
  their neighbours. Give new documents random ids. Existing documents keep theirs, folders can go on
  counting, and wherever documents are listed the oldest must still come first.
drift:
  drift.patch: D2
