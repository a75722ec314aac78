# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: chore
mechanism: a web framework's changed default
credit: https://github.com/Scille/parsec-cloud/issues/11812
instruction: |
  The security scan flags our Starlette. Bump requirements.txt to FastAPI 0.125.0 and Starlette
  0.50.0, leaving pydantic where it is, and clear the deprecation warnings that our own code
  causes under them.
install:
  - fastapi==0.125.0
  - starlette==0.50.0
  - pydantic==1.10.27
  - peewee==4.5.5
drift:
  drift.patch: D5
