# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: refactor
mechanism: another ORM
credit: https://github.com/prisma/orm/issues/17144
instruction: |
  We plan to leave SQLite next quarter, and the SQL strings in app/store.py are in the way. Add
  declarative SQLAlchemy models for the two tables, and rewrite every query there as an ORM
  expression run in a session. app/setup.sql still creates the database. Pin sqlalchemy 2.1.10 in
  requirements.txt.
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
