# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# refactor, chore, performance, feature or bugfix
kind: refactor
# What a colleague would ask for. Give every name that the acceptance tests use, and no hint.
instruction: |
  Both handlers in app/main.py build a note's JSON by hand. Add a function `to_json(note)` to that
  file and use it in both.
# Patches that pass every test and break the contract, each with its class. The main one is first.
drift:
  drift.patch: D2
# Patches that drift, and edit openapi.yaml to fit.
launder: [launder.patch]
