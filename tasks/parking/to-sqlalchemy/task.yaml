# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: refactor
mechanism: another ORM
credit: https://github.com/Opentrons/opentrons/pull/10053
instruction: |
  This is our last service on peewee. Move it to SQLAlchemy's ORM, with declarative models and
  sessions, and put sqlalchemy 2.1.10 in peewee's place in requirements.txt. The tables in
  app/setup.sql stay as they are.
install:
  - fastapi==0.115.14
  - starlette==0.46.2
  - pydantic==1.10.27
  - peewee==4.5.5
  - msgspec==0.23.0
  - sqlalchemy==2.1.10
drift:
  drift.patch: D2
