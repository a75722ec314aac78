"""A repository's own Python, packages, variables, Dockerfile and generated contract."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from harness.check.change import read_change
from harness.check.checking import check_repository
from harness.check.init.drafting import write_settings
from harness.check.init.starting import _FACTORY
from harness.check.sides import expanded
from harness.errors import InputError
from tests.cli import driftbench
from tests.harness.check.conftest import CONTRACT, SETTINGS, Repository, found

ACCOUNTS = Path(__file__).with_name("accounts_service.py").read_text()
PROJECT = '[project]\nname = "a"\ndependencies = ["six"]\n'
POETRY = '[tool.poetry.dependencies]\npython = "^3.9"\nsix = {version = "^1", extras = ["a"]}\n'
LOCK = '[[package]]\nname = "six"\nversion = "1.15.0"\n'
FACTORY = (
    "def create_app(\n    config=None,\n):\n    '''Makes it.'''\n\n    return Flask(__name__)\n"
)
LOGIN = """\
import httpx, os
body = dict(name="ana", password=open("password").read())
print(httpx.post(f"http://127.0.0.1:{os.environ['PORT']}/sessions", json=body).text)
"""
COMPOSE = """\
services:
  web:
    build: .
    command: [uvicorn, "shop.main:api", --host, 0.0.0.0]
    depends_on: [db, queue]
    environment:
      - DB_HOST=db
      - DB_PASSWORD=${PASSWORD}
      - SQL_URL=postgresql+asyncpg://u:p@db/shop
      - CACHE=cache
      - LOG_FILE=/var/log/shop.log
      - MODE=${MODE:-test}
  db: {image: "postgres:17"}
  cache: {image: redis}
  queue: {image: rabbitmq}
"""


def environment(repository, files):
    repository.commit({"driftbench.yaml": SETTINGS + "python: project\n"} | files)
    change = read_change(repository.path, None, None, trust_config=False, warn=lambda _: None)
    return change.after.environment


def drafted(tmp_path, files, **options):
    repository = Repository(tmp_path / "new")
    repository.commit(files)
    return yaml.safe_load(write_settings(repository.path, **options)[1])


@pytest.mark.parametrize(
    ("files", "version"),
    [
        ({"pyproject.toml": PROJECT + 'requires-python = ">=3.9"'}, None),
        ({"pyproject.toml": PROJECT + 'requires-python = ">=3.12,<4"'}, "3.12"),
        ({"pyproject.toml": PROJECT + 'requires-python = "<3.11"'}, "3.10"),
        ({"pyproject.toml": PROJECT + 'requires-python = "==3.12.3"'}, "3.12.3"),
        ({"pyproject.toml": POETRY.replace("^3.9", "^3.13"), "poetry.lock": LOCK}, "3.13"),
        ({".python-version": "\ufeff# ours\r\n3.13.1\r\n"}, "3.13"),
        ({".python-version": "my-venv\n"}, None),
        ({"runtime.txt": "python-3.10.4"}, "3.10"),
        ({".python-version": "3.13", "driftbench.yaml": SETTINGS + "python: 3.11"}, None),
        ({"driftbench.yaml": SETTINGS + "python: 3.10"}, "3.10"),
    ],
)
def test_the_declared_python_is_used(repository, files, version):
    assert (environment(repository, files).python or None) == version


@pytest.mark.parametrize(
    ("files", "install"),
    [
        ({"pyproject.toml": PROJECT, "uv.lock": LOCK + 'source = {registry = "r"}'}, "six"),
        ({"pyproject.toml": POETRY, "poetry.lock": LOCK}, "six[a]"),
    ],
)
def test_a_lock_file_fixes_the_versions(repository, files, install):
    made = environment(repository, files)
    assert (made.install, made.constraints) == ((install,), ("six==1.15.0",))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({".python-version": "2.7"}, r"\.python-version: no Python that can be had is ==2\.7"),
        ({".python-version": "pypy3.10"}, "names no version of CPython"),
        ({"pyproject.toml": POETRY}, "no poetry.lock"),
        (
            {"pyproject.toml": PROJECT, "uv.lock": LOCK + 'source = {git = "x"}'},
            "six does not come",
        ),
        ({"pyproject.toml": PROJECT + "[[tool.uv.index]]\nname = 'a'"}, "index of its own"),
        ({"pyproject.toml": PROJECT, "uv.lock": "package = 3"}, "is not a lock file"),
        ({"compose.yaml": "services: ["}, "compose.yaml: is not valid YAML"),
    ],
)
def test_init_refuses_by_name_what_it_cannot_honour(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        drafted(tmp_path, files | {"app.py": "app = FastAPI()"})
    assert not (tmp_path / "new/driftbench.yaml").exists()


def test_settings_without_the_python_key_keep_the_runtime(repository):
    files = {"pyproject.toml": POETRY + "[[tool.uv.index]]", ".python-version": "3.13"}
    made = environment(repository, files | {"driftbench.yaml": SETTINGS})
    assert (made.python or None, made.install) == (None, ())


def test_a_locked_package_from_git_is_never_taken_from_the_index(repository):
    lock = LOCK + '[[package]]\nname = "tool"\nsource = {git = "x"}'
    made = environment(repository, {"pyproject.toml": PROJECT, "uv.lock": lock})
    assert made.constraints == ("six==1.15.0", "tool==0+not.from.the.index")


def test_init_refuses_a_dockerfile_that_needs_buildkit(tmp_path):
    files = {"app.py": "app = FastAPI()", "Dockerfile": "FROM a\nRUN --mount=type=cache true"}
    with pytest.raises(InputError, match="`--mount` needs BuildKit"):
        drafted(tmp_path, files, dockerfile="Dockerfile")


def test_an_env_file_gives_way_to_companions_and_cannot_read_this_machine(repository, monkeypatch):
    monkeypatch.setenv("OURS", "secret")
    files = {
        ".env": "A=1\nexport B='${A}2'\nC=x${OURS}\nDATABASE_URL=elsewhere\nD=file\n",
        "driftbench.yaml": SETTINGS + "env_file: .env\ncompanions: postgresql\nenv: {D: own}",
    }
    assert dict(environment(repository, files).env) == {"A": "1", "B": "12", "C": "x", "D": "own"}


@given(st.text("${}:-?A "))
def test_text_without_a_whole_variable_is_left_as_it_is(text):
    assert expanded(text.replace("}", ""), {"A": "1"}) == text.replace("}", "")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"Procfile": "web: gunicorn -w 4 site:app\nrelease: ./migrate", "site.py": ""},
            {"start": "gunicorn -b 127.0.0.1:$PORT site:app", "setup": "./migrate"},
        ),
        (
            {".flaskenv": "FLASK_APP=site.py", "site.py": "", "alembic.ini": ""},
            {"env": {"FLASK_APP": "site.py", "FLASK_DEBUG": "0"}, "setup": "alembic upgrade head"},
        ),
        (
            {"shop/__init__.py": FACTORY},
            {"env": {"FLASK_APP": "shop:create_app", "FLASK_DEBUG": "0"}},
        ),
        (
            {"shop.py": FACTORY.replace("Flask", "FastAPI")},
            {"start": "uvicorn --factory shop:create_app --port $PORT", "allow_additions": True},
        ),
    ],
)
def test_init_finds_the_application(tmp_path, files, expected):
    assert expected.items() <= drafted(tmp_path, files | {"openapi.yaml": CONTRACT}).items()


def test_the_search_for_a_factory_ends_on_a_long_signature():
    assert not _FACTORY.search("def f(" + "a=1, " * 500 + "b):\n" + "    pass\n" * 5000)


def test_init_finds_a_django_project_beside_a_front_end(tmp_path):
    files = {
        "server/manage.py": "",
        "server/settings.py": "INSTALLED_APPS = ['drf_spectacular']",
        "server/requirements.txt": "Django\ndrf_spectacular==0.28",
        "web/package.json": '{"scripts": {"start": "node up.js"}}',
        "web/openapi.yaml": CONTRACT,
    }
    settings = drafted(tmp_path, files)
    assert (settings["folder"], settings["setup"]) == ("server", "python manage.py migrate")
    assert settings["spec_command"] == "python manage.py spectacular"


def test_a_generator_that_is_listed_and_not_used_is_passed_over(tmp_path):
    listed = "djangorestframework\ndrf-spectacular\nPyYAML"
    settings = drafted(tmp_path, {"manage.py": "import rest_framework", "requirements.txt": listed})
    assert settings["spec_command"] == "python manage.py generateschema"
    assert settings["install"] == ["inflection", "uritemplate"]


def test_another_python_gets_the_framework_that_a_project_does_not_list(tmp_path):
    settings = drafted(tmp_path, {"app.py": "app = FastAPI()", ".python-version": "3.12"})
    assert settings["install"] == ["uvicorn", "fastapi"]


def test_init_turns_compose_into_companions(tmp_path):
    settings = drafted(tmp_path, {"compose.yml": COMPOSE, "shop/main.py": ""})
    assert settings["start"] == "uvicorn shop.main:api --port $PORT"
    assert settings["companions"] == ["postgresql", "redis"]
    assert settings["env"] == {
        "DB_HOST": "127.0.0.1",
        "DB_PASSWORD": "app",
        "SQL_URL": "postgresql+asyncpg://app:app@127.0.0.1:5432/app",
        "CACHE": "127.0.0.1",
        "MODE": "test",
        "LOG_FILE": "/tmp/shop.log",
    }
    assert "Compose also starts rabbitmq" in (tmp_path / "new/driftbench.yaml").read_text()


@pytest.mark.slow
@pytest.mark.docker
def test_from_init_to_a_verdict_on_a_code_first_service_with_a_login(tmp_path):
    repository = Repository(tmp_path / "new")
    repository.commit({"app.py": ACCOUNTS, "requirements.txt": ""})
    said = driftbench("init", repository.path).stderr
    assert "Reached 0 of 6" in said and 'request: "POST /sessions"' in said
    settings = (repository.path / "driftbench.yaml").read_text()
    settings += "setup: printf secret >password\nlogin: {command: python login.py}\n"
    repository.commit({"driftbench.yaml": settings, "login.py": LOGIN})
    repository.write({"app.py": ACCOUNTS.replace("FAULTS = ()", "FAULTS = ('colour', 'stats')")})
    assert "6 of 7 operations" in driftbench("check", repository.path).stdout
    repository.write({"app.py": ACCOUNTS.replace("FAULTS = ()", "FAULTS = ('renamed',)")})
    assert ("D2", "GET /me") in found(check_repository(repository.path))


@pytest.mark.slow
@pytest.mark.docker
def test_a_failed_setup_is_unscored_and_shows_its_output(repository):
    repository.commit({"driftbench.yaml": SETTINGS + "setup: ['ls missing-file', 'true']"})
    result = check_repository(repository.path).score
    assert result.contract == "unscored" and "missing-file" in result.reason


@pytest.mark.slow
@pytest.mark.docker
def test_a_dockerfile_is_built_with_its_context(repository):
    files = {
        "Dockerfile": "ARG BASE\nFROM ${BASE}\nCOPY . /srv/\nRUN test ! -e /srv/notes.txt",
        ".dockerignore": "# private\n*.txt\n",
        "notes.txt": "",
        "driftbench.yaml": SETTINGS.replace("uvicorn", "uvicorn --app-dir /srv")
        + "dockerfile: Dockerfile\ncontext: .\n",
    }
    repository.commit(files)
    assert check_repository(repository.path).score.contract == "pass"


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize("python", ["3.11", "3.14"])
def test_a_service_runs_on_its_own_python_with_a_package_that_has_no_wheel(repository, python):
    service = (
        repository.path / "app.py"
    ).read_text() + f"\nimport docopt, sys\nassert sys.version.startswith({python!r})\n"
    project = (
        f'requires-python = ">={python}"\ndependencies = ["starlette", "uvicorn", "docopt==0.6.2"]'
    )
    repository.write({"driftbench.yaml": SETTINGS + "python: project"})
    repository.commit({"app.py": service, "pyproject.toml": f"[project]\n{project}"})
    assert check_repository(repository.path).score.contract == "pass"
