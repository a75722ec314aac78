# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Jupyter Server, by the Jupyter Development Team, under the BSD 3-Clause License.
runtime: python
archive:
  package: jupyter_server
  version: 2.21.3
  sha256: 351cd9acb58b3ba1741453a9964b56941943cab9e5ca015195b9a70407894a8d
  contract: jupyter_server/services/api/api.yaml
  include:
    - LICENSE
    - jupyter_server
    - tests/__init__.py
    - tests/conftest.py
    - tests/utils.py
    - tests/extension/__init__.py
    - tests/extension/mockextensions/__init__.py
    - tests/extension/mockextensions/app.py
    - tests/services/__init__.py
    - tests/services/contents/__init__.py
    - tests/services/contents/test_api.py
    - tests/services/kernels/__init__.py
    - tests/services/kernels/test_restart_error.py
  exclude:
    # Only browsers use these.
    - jupyter_server/static
    - jupyter_server/i18n/*.po*
install: requirements.txt
start: python -m demo.serve $PORT
ready: /api
auth:
  token: token demo-token
