# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: refactor
mechanism: a parser replaced by models
credit: https://github.com/langgenius/dify/issues/29435
instruction: |
  Flask-RESTful's `reqparse` is deprecated, and it is all that we use of that package. Replace the
  five parsers in app/inputs.py with pydantic models named `Listing`, `Changes`, `Archiving`,
  `Question` and `Feedback`, and swap flask-restful for pydantic 2.14.4 in requirements.txt.
install:
  - flask==2.0.3
  - werkzeug==2.0.3
  - pydantic==2.14.4
drift:
  drift.patch: D1
