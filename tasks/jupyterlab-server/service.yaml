# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# JupyterLab Server, by the Jupyter Development Team, under the BSD 3-Clause License.
runtime: python
archive:
  package: jupyterlab_server
  version: 2.29.0
  sha256: 6253ab24fda184633dfbf12239a742e24a1f795eadf221f97032e1db0ce19b77
  contract: jupyterlab_server/rest-api.yml
  include:
    - LICENSE
    - jupyterlab_server
    - tests/__init__.py
    - tests/conftest.py
    - tests/test_settings_api.py
    - tests/test_workspaces_api.py
  exclude:
    # With these, upstream's tests hold successful answers to its contract, which `hidden` lacks.
    - jupyterlab_server/spec.py
    - jupyterlab_server/test_utils.py
install: requirements.txt
start: python -m demo.serve $PORT
ready: /api
auth:
  token: token demo-token
