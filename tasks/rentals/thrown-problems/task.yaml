# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  Passing `res` around just to refuse a request is clumsy, and one forgotten `return` before
  `sendProblem` would hire out a broken bike. Add an error class to src/problems.js, `new
  Problem(status, detail, extra)`, and throw it wherever we now call `sendProblem` or `sendInvalid`.
  One error handler turns a `Problem` into the response and deals with anything unexpected. Both
  `send` functions can then go.
drift:
  drift.patch: D1
  drift-plain-json.patch: D4
launder: [launder.patch]
