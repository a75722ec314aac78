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


def wheel(folder):
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, CHECKOUT]
    subprocess.run(build, check=True)
    (built,) = folder.glob("*.whl")
    top = {name.split("/")[0] for name in zipfile.ZipFile(built).namelist()}
    assert not top & {"docker", "tasks", "tests", "benchmarks"}
    return built


def git_url(folder):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_the_matrix(tmp_path, out, source):
    scripts = tmp_path / "env" / "bin"
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    pins = ["--constraint", CHECKOUT / "constraints.txt"]
    subprocess.run([scripts / "pip", "install", "--quiet", *pins, source(tmp_path)], check=True)
    installed = {"command": scripts / "driftbench", "cwd": tmp_path}

    driftbench(
        "run", "--tasks", "bookstore/pydantic-bodies", "--out", out, "--no-cache", **installed
    )
    assert len(records(out)) == 12
    assert_calibrated(out)

    everything = ["--tasks", "*", "--models", "control:reference", "--format", "json"]
    assert driftbench("tasks", "list", **installed).stdout == driftbench("tasks", "list").stdout
    plan = driftbench("run", "--dry-run", "--out", out, *everything, cwd=tmp_path).stdout
    assert '"stale": 0' in plan
    assert '"to_rescore": 0' in plan
    driftbench("tasks", "new", "notes", "--task-dir", "mine", **installed)
    assert (tmp_path / "mine/notes/first-task/task.yaml").is_file()
