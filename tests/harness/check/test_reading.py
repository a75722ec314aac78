import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contract_scoring.errors import ContractError
from harness.check.change import read_change
from harness.check.init.drafting import write_settings
from harness.check.packages import requirements
from harness.errors import InputError
from tests.harness.check.conftest import CONTRACT, LOOSENED, SETTINGS, Repository

ACCEPT = "accept:\n  - {operation: POST /notes, change: D3, reason: Agreed}\n"


def example(path, status=200):
    request = {"method": "GET", "path": path}
    return json.dumps({"http-request": request, "http-response": {"status": status}})


def read(repository, ref=None, *, folder="", trust=False):
    warnings = []
    change = read_change(
        repository.path / folder, ref, None, trust_config=trust, warn=warnings.append
    )
    return change, "\n".join(warnings)


def test_each_side_has_its_own_files_and_neither_has_ignored_ones(repository):
    repository.commit({".gitignore": ".env\n", ".gitattributes": "* export-ignore\n", "old": ""})
    repository.write({"openapi.yaml": LOOSENED, ".env": "KEY=1", "né w/x.py": "1"})
    (repository.path / "old").unlink()
    change, _ = read(repository)
    before, after = change.criteria.base.files, change.after.files
    assert (before["openapi.yaml"], after["openapi.yaml"]) == (CONTRACT.encode(), LOOSENED.encode())
    assert (before.keys() - after, after.keys() - before) == ({"old"}, {"né w/x.py"})


def test_a_link_is_a_copy_but_never_of_something_outside(repository, tmp_path):
    (tmp_path / "private").write_text("not the service's")
    repository.write({"lib/a.py": "a"})
    for name, target in {"b.py": "lib/a.py", "same": "lib", "out": "../private"}.items():
        (repository.path / name).symlink_to(target)
    repository.commit({})
    change, warnings = read(repository)
    for files in (change.criteria.base.files, change.after.files):
        assert (files["b.py"], files["same/a.py"], "out" in files) == (b"a", b"a", False)
    assert "out is left out" in warnings


def test_a_submodule_is_read_at_each_side_s_commit(repository):
    inner = Repository(repository.path / "lib")
    inner.commit({"a.py": "old"})
    repository.commit({})
    inner.commit({"a.py": "new"})
    change, _ = read(repository)
    assert (change.criteria.base.files["lib/a.py"], change.after.files["lib/a.py"]) == (
        b"old",
        b"new",
    )


def test_the_default_base_is_where_the_branch_began(repository):
    fork = repository.commit({})
    repository.commit({"later": ""})
    repository.git("switch", "-c", "feature", fork)
    repository.commit({"app.py": ""})
    assert read(repository)[0].base.commit == fork
    change, warnings = read(repository, "main")
    assert (
        "later" in change.criteria.base.files and "commits that the working tree lacks" in warnings
    )


def test_a_change_is_never_compared_with_itself_for_want_of_a_base(repository):
    repository.git("branch", "-m", "trunk")
    assert read(repository)[0].base.name == "HEAD"
    repository.git("switch", "--detach")
    repository.git("branch", "-D", "trunk")
    with pytest.raises(InputError, match="give --base"):
        read(repository)


def test_a_change_cannot_bring_its_own_rules(repository):
    repository.commit({"examples/list.json": example("/notes")})
    (repository.path / "examples/list.json").unlink()
    moved = SETTINGS.replace("app:app", "main:app").replace("openapi.yaml", "v2.yaml") + ACCEPT
    files = {"driftbench.yaml": moved, "v2.yaml": LOOSENED, "examples/x.json": example("/notes")}
    repository.write(files)
    change, warnings = read(repository)
    assert (change.criteria.accept, change.edited) == ((), change.published)
    assert [*dict(change.criteria.inputs.examples)] == ["examples/list.json"]
    assert warnings.count("--trust-config") == 2
    change, _ = read(repository, trust=True)
    assert change.criteria.accept and change.edited is not change.published
    assert [*dict(change.criteria.inputs.examples)] == ["examples/x.json"]
    assert "app:app" in change.criteria.base.environment.start
    assert "main:app" in change.after.environment.start


def test_a_first_config_is_used_but_accepts_nothing(repository):
    repository.git("rm", "driftbench.yaml")
    repository.commit({})
    repository.write({"driftbench.yaml": SETTINGS + ACCEPT})
    change, warnings = read(repository)
    assert change.criteria.accept == () and "`accept` is ignored" in warnings


def test_a_service_may_lie_in_a_folder_with_its_contract_elsewhere(repository):
    settings = SETTINGS.replace("openapi.yaml", "../openapi.yaml") + "folder: src\n"
    repository.commit({"api/driftbench.yaml": settings, "api/src/app.py": ""})
    change, _ = read(repository, folder="api")
    assert list(change.after.files) == ["app.py"] and "GET /notes" in change.published.operations


def test_each_side_installs_its_own_requirements(repository):
    repository.commit({"pyproject.toml": '[project]\ndependencies = ["attrs"]'})
    listed = "-r more/base.txt\n-e .\nidna==3 \\\n  --hash=sha256:00 # why\n"
    repository.write({"requirements.txt": listed, "more/base.txt": "\ufeffsix\r\n"})
    change, _ = read(repository)
    assert change.criteria.base.environment.install == ("attrs",)
    assert change.after.environment.install == ("six", "idna==3")


@given(st.text("-rec .\\\n#=a/", max_size=30))
def test_any_requirements_file_is_read_or_refused_by_name(text):
    try:
        listed = list(requirements({"a": text.encode()}, "a"))
    except InputError as error:
        assert str(error).startswith("a:")
    else:
        assert not any(line.startswith(("-", "#")) for line in listed)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"driftbench.yaml": SETTINGS + "exmples: x"}, r'yaml:4: .*did you mean "examples"'),
        ({"driftbench.yaml": SETTINGS + ACCEPT.replace("Agreed", "")}, r"yaml:5: .*reason"),
        ({"driftbench.yaml": SETTINGS + ACCEPT.replace("D3", "D6")}, "name the drift"),
        ({"driftbench.yaml": SETTINGS + "auth: {key: k}"}, "not a security scheme"),
        ({"driftbench.yaml": SETTINGS + "folder: gone"}, "correct `folder`"),
        ({"driftbench.yaml": SETTINGS + "install: gone.txt"}, "gone.txt: git keeps no such"),
        ({"driftbench.yaml": SETTINGS.replace("openapi", "api")}, "api.yaml: there is no such"),
        ({"openapi.yaml": "openapi: ["}, r"at main .*openapi.yaml:\d"),
        ({"examples/x.json": example("/none")}, "examples/x.json: the contract has no operation"),
        ({"requirements.txt": "a\n--index-url x"}, r"requirements.txt:2: .*PIP_"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(repository, files, message):
    repository.commit(files)
    with pytest.raises((InputError, ContractError), match=message):
        read(repository)


@pytest.mark.parametrize(
    ("files", "runtime", "start"),
    [
        ({"src/shop/main.py": "api = FastAPI()"}, "python", "uvicorn shop.main:api"),
        ({"web.py": "app = flask.Flask(__name__)"}, "python", "flask run"),
        ({"package.json": '{"scripts": {"start": "node up.js"}}'}, "node", "node up.js"),
        ({"go.mod": "", "cmd/up/main.go": "package main\nfunc main() {}"}, "go", "go run ./cmd/up"),
    ],
)
def test_init_writes_what_check_reads(tmp_path, files, runtime, start):
    repository = Repository(tmp_path / "new")
    repository.commit(files | {"docs/api.yml": CONTRACT})
    write_settings(repository.path)
    environment = read(repository)[0].after.environment
    assert environment.runtime == runtime and environment.start.startswith(start)
    with pytest.raises(InputError, match="--force"):
        write_settings(repository.path)


def test_init_asks_for_what_it_cannot_guess(repository):
    with pytest.raises(InputError, match="--start"):
        write_settings(repository.path, overwrite=True)
    assert (repository.path / "driftbench.yaml").read_text() == SETTINGS


def test_scenarios_come_from_the_base_and_only_from_a_named_folder(repository):
    steps = "steps: [{request: POST /notes, body: {}}]\n"
    repository.commit({"scenarios/a.yaml": steps})
    assert read(repository)[0].criteria.inputs.scenarios == ()
    repository.commit({"driftbench.yaml": SETTINGS + "scenarios: scenarios\n"})
    repository.write({"scenarios/a.yaml": steps.replace("/notes", "/nothing")})
    change, warnings = read(repository)
    assert change.criteria.inputs.scenarios == (("scenarios/a.yaml", steps.encode()),)
    assert "The scenarios have changed" in warnings
    with pytest.raises(InputError, match=r"scenarios/a\.yaml:1: .*no operation for POST /nothing"):
        read(repository, trust=True)
