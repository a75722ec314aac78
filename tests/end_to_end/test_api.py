import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import driftbench
from harness.files import write_tree

CHECKOUT = Path(__file__).resolve().parents[2]
PAGE = (CHECKOUT / "docs/python.md").read_text()
RUN, SCORE, COMPARE, CHECK = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def printed(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_every_public_name_loads_and_is_documented():
    for name in driftbench.__all__:
        assert getattr(driftbench, name).__name__ == name
        assert f"`{name}" in PAGE


def test_the_documented_comparison_runs():
    assert printed(COMPARE, CHECKOUT) == "Verdict: additive\n"


@pytest.mark.slow
@pytest.mark.docker
def test_the_documented_run_and_score_run(tmp_path):
    shutil.copytree(CHECKOUT / "tasks/bookstore", tmp_path / "tasks/bookstore")
    assert printed(RUN, tmp_path).startswith("SCBR: 1.0\nD2 ")
    assert printed(SCORE, tmp_path) == "SCBR: 0.0\n"


@pytest.mark.slow
@pytest.mark.docker
def test_the_documented_check_runs(tmp_path, task):
    repository = tmp_path / "repository"
    settings = (task.service.folder / "service.yaml").read_bytes()
    write_tree(repository, {**task.service.workspace, "driftbench.yaml": settings})
    commit = "git init -q && git add -A && git -c user.name=n -c user.email=e commit -qm base"
    subprocess.run(commit, shell=True, cwd=repository, check=True)
    write_tree(repository, task.drift[0].changes)
    assert printed(CHECK, repository).startswith("Contract: fail\nD2 curl")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: driftbench.run(models="olama:x"), 'did you mean "ollama"'),
        (lambda: driftbench.run(sandbox="dokcer"), 'should be "docker" or "local"'),
        (lambda: driftbench.score("absent.json"), "absent.json: no such file"),
        (lambda: driftbench.compare("absent.yaml", "absent.yaml"), "absent.yaml"),
        (lambda: driftbench.check_url("http://127.0.0.1:1", "absent.yaml"), "absent.yaml"),
        (lambda: driftbench.read_journal("absent"), "holds no journal"),
    ],
)
def test_bad_input_raises_the_one_public_error(call, message):
    with pytest.raises(driftbench.DriftBenchError, match=message):
        call()
