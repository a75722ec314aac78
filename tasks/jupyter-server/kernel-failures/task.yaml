# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: feature
mechanism: an error written by hand
credit: https://github.com/jupyter-server/jupyter_server/pull/1616
instruction: |
  When a kernel cannot be restarted, all that the client learns is "Exception restarting kernel",
  and a failed interrupt says "Unhandled error". Support then has to ask for the server's log. In
  both cases, have the reply give the kernel's id, the text of the underlying exception, and the
  execution state that the kernel was left in. The restart's message still begins with those words.
show: [jupyter_server/services/kernels/handlers.py, jupyter_server/base/handlers.py]
baseline: [tests/services/kernels/test_restart_error.py]
drift:
  drift.patch: D4
  drift-unknown-kernel.patch: D1
