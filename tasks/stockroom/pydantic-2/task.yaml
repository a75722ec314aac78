# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: chore
mechanism: pydantic 1 to 2
credit: https://github.com/apecloud/ApeRAG/pull/694
instruction: |
  The purchasing library that we want to use next needs pydantic 2. Upgrade to pydantic 2.14.4 in
  requirements.txt and port the models and their callers to its API, without `pydantic.v1` or
  anything that pydantic has deprecated. Leave FastAPI's version alone.
install:
  - fastapi==0.115.14
  - starlette==0.46.2
  - pydantic==2.14.4
  - peewee==4.5.5
drift:
  drift.patch: D1
