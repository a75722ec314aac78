# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: performance
mechanism: another JSON encoder
credit: https://github.com/open-metadata/OpenMetadata/pull/27925
instruction: |
  Long transcripts spend most of their time in the standard library's JSON encoder. Encode every
  reply with orjson instead, and add orjson 3.13.0 to requirements.txt.
install:
  - flask==2.0.3
  - werkzeug==2.0.3
  - flask-restful==0.3.10
  - aniso8601==10.0.1
  - pytz==2026.6
  - six==1.17.0
  - orjson==3.13.0
  - sqlalchemy==2.1.10
drift:
  drift.patch: D2
