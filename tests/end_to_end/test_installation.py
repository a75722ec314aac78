"""The package, installed outside the checkout, does the checkout's job."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.cli import driftbench, records
from tests.end_to_end.test_matrix import assert_calibrated

CHECKOUT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.slow


def wheel(source, folder):
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, source]
    subprocess.run(build, check=True)
    (built,) = folder.glob("*.whl")
    return built


def paths_in(built):
    return set(zipfile.ZipFile(built).namelist())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return wheel(CHECKOUT, tmp_path_factory.mktemp("wheel"))


def test_the_wheel_claims_no_common_name(built):
    top = {path.split("/")[0] for path in paths_in(built)}
    assert not top & {"docker", "tasks", "tests", "benchmarks", "proofs"}


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="this is not a git checkout")
def test_a_git_url_installs_the_same_files(built, tmp_path):
    assert paths_in(wheel(f"git+{CHECKOUT.as_uri()}", tmp_path)) == paths_in(built)


def test_an_installed_copy_runs_the_matrix(tmp_path, out, built):
    scripts = tmp_path / "env" / "bin"
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    install = ["install", "--quiet", "--no-compile", "--constraint", CHECKOUT / "constraints.txt"]
    subprocess.run([scripts / "pip", *install, built], check=True)
    installed = {"command": scripts / "driftbench", "cwd": tmp_path}

    matrix = ["--tasks", "bookstore/pydantic-bodies", "--conditions", "editable"]
    driftbench("run", *matrix, "--out", out, "--no-cache", **installed)
    assert len(records(out)) == 4
    assert_calibrated(out)

    everything = ["--tasks", "*", "--models", "control:reference", "--format", "json"]
    assert driftbench("tasks", "list", **installed).stdout == driftbench("tasks", "list").stdout
    plan = driftbench("run", "--dry-run", "--out", out, *everything, cwd=tmp_path).stdout
    assert '"stale": 0' in plan
    assert '"to_rescore": 0' in plan
    driftbench("tasks", "new", "notes", "--task-dir", "mine", **installed)
    assert (tmp_path / "mine/notes/first-task/task.yaml").is_file()
