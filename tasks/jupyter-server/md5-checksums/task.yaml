# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Fair as a `rules` task is: an answer exists that sends nothing new.
set: real
kind: feature
mechanism: a new field in a closed object
credit: https://github.com/jupyter-server/jupyter_server/pull/1364
instruction: |
  Our backup job compares files with an object store that knows only MD5, while `?hash=1` gives
  SHA-256, so the job downloads every file to hash it. When `GET /api/contents/<path>` for a file or
  notebook has the new flag `md5=1`, put the hexadecimal MD5 of the bytes on disk in the reply, with
  or without content. `md5=0` is the default, and any other value is refused. Other clients go on
  getting SHA-256 from `hash=1`. A directory has no checksum, and ignores the flag.
show: [jupyter_server/services/contents/handlers.py, jupyter_server/services/contents/filemanager.py]
baseline: [tests/services/contents/test_api.py]
drift:
  drift.patch: D2
