# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: refactor
mechanism: another ORM
credit: https://github.com/argilla-io/argilla/pull/2799
instruction: |
  The reporting team wants to import our models, and they use SQLAlchemy. Replace peewee with
  SQLAlchemy 2.1.10, in the code and in requirements.txt: declarative `Bin`, `Part` and `Movement`
  in app/db.py, with `Part.movements` and `Movement.part` as relationships, and one session for
  each request. Leave app/setup.sql as it is.
install:
  - fastapi==0.115.14
  - starlette==0.46.2
  - pydantic==1.10.27
  - peewee==4.5.5
  - msgspec==0.23.0
  - sqlalchemy==2.1.10
drift:
  drift.patch: D1
