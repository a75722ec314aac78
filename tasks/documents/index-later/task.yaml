# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# The uploads have only ever answered 201, with a number of words; a file with no text has 0 and
# an empty excerpt.
set: rules
kind: performance
mechanism: background work
instruction: |
  Uploads are slow because the text is extracted while the caller waits, and it will get worse when
  we add OCR. Take extraction out of the requests, for new documents and new versions alike. Add a
  command, `flask index-pending`, which cron will run every minute, to extract whatever is waiting.
  A file can be listed and downloaded as soon as it is uploaded; it gets its word count and excerpt,
  and is found by search, once the command has run. The documents that we start with stay searchable.
drift:
  drift.patch: D2
