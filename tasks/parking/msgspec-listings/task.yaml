# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: performance
mechanism: another JSON encoder
credit: https://github.com/open-metadata/OpenMetadata/pull/27925
instruction: |
  The control room polls `GET /stays` and `GET /car-parks`, and the profile shows that most of the
  time goes on pydantic and `jsonable_encoder`. Add `MsgspecResponse` to a new app/replies.py, a
  response class that encodes its content with msgspec, and have those two handlers return it
  directly, with plain data and no pydantic model built for each row. Pin msgspec 0.23.0 in
  requirements.txt.
install:
  - fastapi==0.115.14
  - starlette==0.46.2
  - pydantic==1.10.27
  - peewee==4.5.5
  - msgspec==0.23.0
  - sqlalchemy==2.1.10
drift:
  drift.patch: D2
