# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  Half of every handler is `writeProblem` followed by `return`, and last week someone forgot the
  `return`. Let the eight handler methods on `Server` return an `error` instead, under their present
  names. Add `type apiHandler func(http.ResponseWriter, *http.Request) error` with a `ServeHTTP`
  method, as the one place that turns their errors into responses. An error that it does not
  recognise is our own fault: log it and answer 500, without showing its text to the caller.
drift:
  drift.patch: D1
  drift-missing-rule.patch: D1
launder: [launder.patch]
