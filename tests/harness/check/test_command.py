import json
import shutil
import subprocess

import pytest

from benchmarks.planted import DEPOT, load_planted
from harness.check.checking import check_repository
from tests.cli import driftbench
from tests.harness.check.conftest import CONTRACT, LOOSENED, SETTINGS, found, with_faults
from tests.harness.check.notes_service import make_app


def classes(done):
    return [finding["class"] for finding in json.loads(done.stdout)["findings"]]


@pytest.mark.docker
def test_only_the_new_drift_is_reported_and_the_repository_is_untouched(
    repository, server, tmp_path
):
    repository.commit({"app.py": with_faults("debug")})
    repository.write({"app.py": with_faults("debug", "any length"), "openapi.yaml": LOOSENED})
    state, comment = repository.state(), tmp_path / "comment.md"
    done = driftbench(
        "check", "--format=json", f"--also=md={comment}", cwd=repository.path, expect=1
    )
    assert classes(done) == ["D3", "D6"] and "### D6 POST /notes" in comment.read_text()
    assert repository.state() == state
    if shutil.which("curl"):
        server.app = make_app(["any length"])
        line = json.loads(done.stdout)["findings"][0]["curl"]
        line = line.replace("http://127.0.0.1:8000", server.url)
        assert subprocess.check_output(line, shell=True).startswith(b"HTTP/1.1 201")


@pytest.mark.slow
@pytest.mark.docker
def test_an_unchanged_tree_passes_with_examples_and_credentials(repository):
    shutil.copytree(DEPOT, repository.path, dirs_exist_ok=True)
    extra = "examples: examples\nauth: {apiKey: manager-key}\nenv: {FAULT: d2_date_as_number}\n"
    repository.commit({"driftbench.yaml": SETTINGS + extra})
    done = driftbench("check", repository.path, "--base", "HEAD")
    assert "9 of 9 operations" in done.stdout and "violations are left out" in done.stdout


@pytest.mark.slow
@pytest.mark.docker
def test_an_operation_whose_example_always_failed_is_not_called_exercised(repository):
    example = {
        "http-request": {"method": "GET", "path": "/notes"},
        "http-response": {"status": 200},
    }
    repository.commit({"app.py": with_faults("list fails"), "examples/a.json": json.dumps(example)})
    check = check_repository(repository.path)
    assert (check.score.contract, list(check.score.unchecked)) == ("pass", ["GET /notes"])
    assert check.score.coverage.missed_operations == ("GET /notes",)


@pytest.mark.slow
@pytest.mark.docker
def test_a_repository_is_audited_too(repository):
    done = driftbench("check", "--format=json", "--audit=300", cwd=repository.path)
    audit = json.loads(done.stdout)["audit"]
    assert (audit["findings"], audit["stopped"]) == ([], "")
    assert "POST /notes" in audit["operations"]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("java"), reason="the local sandbox needs Java")
def test_a_working_tree_that_no_longer_starts_is_d1(repository):
    repository.write({"app.py": "import not_there"})
    check = check_repository(repository.path, sandbox="local")
    assert (check.score.contract, found(check)) == ("fail", {("D1", "(every operation)")})
    assert "not_there" in check.score.findings[0].message


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize(
    ("app", "reason"),
    [
        ("import not_there", "not_there"),
        ("from fastapi import FastAPI\napp = FastAPI()", "no operation succeeds"),
    ],
)
def test_a_base_that_shows_nothing_is_not_a_pass(repository, app, reason):
    repository.commit({"app.py": app})
    assert reason in driftbench("check", repository.path, expect=3).stdout


def test_without_an_engine_the_local_sandbox_must_be_asked_for(repository, tmp_path):
    env = {"DOCKER_HOST": f"unix://{tmp_path}/none"}
    assert "--sandbox local" in driftbench("check", repository.path, env=env, expect=2).stderr


@pytest.mark.parametrize(
    ("options", "remedy"),
    [(["--spec=a.yaml"], "goes with --url"), (["--base=--help"], "no branch, tag or commit")],
)
def test_options_that_cannot_apply_are_refused(repository, options, remedy):
    assert remedy in driftbench("check", repository.path, *options, expect=2).stderr


def test_a_running_service_is_compared_with_its_saved_baseline(server, tmp_path):
    spec, saved = tmp_path / "openapi.yaml", tmp_path / "baseline.json"
    spec.write_text(CONTRACT)
    check = ("check", "--url", server.url, "--spec", spec, "--format=json")
    server.app = make_app(["debug", "any colour"])
    driftbench(*check, "--save-baseline", saved)
    driftbench(*check, "--baseline", saved)  # on the data that the first check left
    server.app = make_app(["debug", "any colour", "any length"])
    spec.write_text(LOOSENED)
    assert classes(driftbench(*check, "--baseline", saved, expect=1)) == ["D3", "D6"]
    saved.write_text(saved.read_text().replace('"format": 1', '"format": 2', 1))
    assert "has format 2" in driftbench(*check, "--baseline", saved, expect=2).stderr
    assert "would be lost" in driftbench(*check, "--save-baseline", spec, expect=2).stderr


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("java"), reason="examples need Java")
def test_a_baseline_keeps_its_own_examples(server, tmp_path):
    depot, saved = load_planted(DEPOT), tmp_path / "baseline.json"
    check = ("check", "--url", server.url, "--spec", DEPOT / "openapi.yaml", "--format=json")
    check += ("--auth", "apiKey=manager-key")
    server.app = depot.make_app("")
    driftbench(*check, "--examples", DEPOT / "examples", "--save-baseline", saved)
    assert "manager-key" not in saved.read_text()
    server.app = depot.make_app("d5_role_not_checked")
    assert classes(driftbench(*check, "--baseline", saved, expect=1)) == ["D5"]
