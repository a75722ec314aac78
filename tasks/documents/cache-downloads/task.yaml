# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# The request is for two headers. Neither download has ever answered 304, and none is asked for.
set: rules
kind: performance
mechanism: caching
instruction: |
  People open the same few files all day, and their browsers fetch them afresh each time because we
  forbid caching. For both kinds of download, with a key and by a link, let the browser keep the file
  for five minutes (`max-age`), but not a proxy. Also send an `ETag` that changes when the content
  does, so that a client can tell whether the copy that it holds is still the current one.
drift:
  drift.patch: D1
