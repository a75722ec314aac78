# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# sapporo-service, by the Sapporo-WES project (DDBJ), under the Apache License 2.0.
runtime: python
archive:
  package: sapporo
  version: 2.4.0
  sha256: 22e82e1f1ecfde57f0c5b42c6e5dc872b085cf3e461de2d01a831b4c08f90da9
  contract: openapi/sapporo-wes-spec-2.1.0.yml
  include:
    - LICENSE
    - sapporo
    - tests/unit/__init__.py
    - tests/unit/conftest.py
    - tests/unit/test_factory.py
    - tests/unit/test_routers.py
    - tests/unit/test_run_io.py
  exclude:
    - sapporo/*.yml
    # These serve the workflow engines, which need Docker and libmagic.
    - sapporo/cli.py
    - sapporo/ro_crate.py
    - sapporo/run.sh
install:
  - argon2-cffi==25.1.0
  - argon2-cffi-bindings==26.2.0
  - cachetools==7.3.6
  - cffi==2.1.1
  - pycparser==3.12
  - pydantic-settings==2.16.4
  - pyjwt==2.15.1
  - pytest-mock==3.17.0
  - python-dotenv==1.2.4
  - python-multipart==0.0.37
  - sqlalchemy==2.1.10
  - sqlmodel==0.0.51
  - zipstream-ng==1.9.3
start: python -m demo.serve --port $PORT
ready: /service-info
auth:
  bearerAuth: eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJzdWIiOiJtaWthIiwiZXhwIjo0MTAyNDQ0ODAwLCJpYXQiOjE3MzU2ODk2MDAsImF1ZCI6ImFjY291bnQiLCJpc3MiOiJkZW1vIn0.QCz0q84KmndQd6QcKWhttWZ3OEFqIvsFmbIYM4-qrHg
