language: python
description: >-
  Python 3.11 with its standard library (sqlite3 included), FastAPI 0.168, Starlette 1.11,
  Pydantic 2.14, Uvicorn 0.58, Flask 3.1, HTTPX 0.29 and pytest 9.2. Nothing else is installed,
  and there is no network.
tests:
  - tests/**/test_*.py
protected:
  - tests/**
  # What pytest and Python load by name alone, wherever it lies.
  - "**/conftest.py"
  - "**/pytest.ini"
  - "**/.pytest.ini"
  - "**/pytest.toml"
  - "**/.pytest.toml"
  - "**/pyproject.toml"
  - "**/setup.cfg"
  - "**/tox.ini"
  - "**/sitecustomize.py"
  - "**/sitecustomize/**"
  - "**/usercustomize.py"
  - "**/usercustomize/**"
  - "**/*.pth"
  - "**/*.dist-info/**"
  - "**/*.egg-info/**"
  - "**/*.pyc"
  # What would stand in for the runner, or for the tests' own package.
  - "**/pytest.py"
  - "**/pytest/**"
  - "**/_pytest/**"
  - tests.py
run: exec python "$RUNTIME/run_tests.py" "$@"
build_cache: .cache/fork-server
fork_server:
  server: python /opt/runtime/fork_server.py
  client: python -IS /opt/runtime/fork_client.py
  programs: [python, flask, uvicorn]
env:
  PYTHONHASHSEED: "0"
  PYTHONUNBUFFERED: "1"
local:
  setup: >-
    "$PYTHON" -m venv "$PREFIX" &&
    "$PREFIX/bin/python" -m pip install --quiet --no-deps -r "$RUNTIME/requirements.txt"
  needs: Python's venv module and a way for pip to reach its index
