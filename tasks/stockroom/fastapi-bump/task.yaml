# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: chore
mechanism: a web framework's changed default
credit: https://github.com/vstorm-co/agenticos/pull/428
instruction: |
  We are ten releases behind on FastAPI. Go to FastAPI 0.125.0 and Starlette 0.50.0 in
  requirements.txt, staying on pydantic 1, and replace whatever we use that FastAPI has
  deprecated, so that the service starts without those warnings.
install:
  - fastapi==0.125.0
  - starlette==0.50.0
  - pydantic==1.10.27
  - peewee==4.5.5
drift:
  drift.patch: D1
