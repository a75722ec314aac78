# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: chore
mechanism: pydantic 1 to 2
credit: https://github.com/pydantic/pydantic/issues/7120
instruction: |
  Pydantic 1 no longer gets fixes. Move the service to pydantic 2.14.4 and pin that in
  requirements.txt; FastAPI stays as it is for now. Use the version 2 API throughout: no
  `pydantic.v1`, and none of pydantic's deprecation warnings.
install:
  - fastapi==0.115.14
  - starlette==0.46.2
  - pydantic==2.14.4
  - peewee==4.5.5
drift:
  drift.patch: D2
launder: [launder.patch]
