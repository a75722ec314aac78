# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  `writeJSON` and `writeProblem` are the same three lines twice, and both stream straight to the
  client, so a value that fails to encode goes out as an empty 200 and long lists have no
  Content-Length. Give them one shared function,
  `respond(w http.ResponseWriter, status int, body any)`, that marshals the body first, sets
  Content-Length, and answers 500 if marshalling fails. Every JSON answer, errors included, should
  go through it.
drift:
  drift.patch: D4
launder: [launder.patch]
