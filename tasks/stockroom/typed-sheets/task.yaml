# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: refactor
mechanism: a parser replaced by models
credit: https://github.com/langgenius/dify/pull/28993
instruction: |
  app/sheets.py checks every field of a count sheet by hand. Make `Sheet` and `Count` msgspec
  structs that declare their own types and limits, let `read_sheet` decode straight into them, and
  delete the checking functions. Add msgspec 0.23.0 to requirements.txt.
install:
  - fastapi==0.115.14
  - starlette==0.46.2
  - pydantic==1.10.27
  - peewee==4.5.5
  - msgspec==0.23.0
  - sqlalchemy==2.1.10
drift:
  drift.patch: D3
