"""A task folder, a baseline and a program from the first release keep working."""

import json
import shutil
import subprocess
import sys

import pytest

from benchmarks.planted import DEPOT
from tests.cli import classes, driftbench


def test_a_task_folder_loads(stored):
    listed = driftbench("tasks", "list", "--task-dir", stored / "tasks", "--format", "json")
    assert [task["id"] for task in json.loads(listed.stdout)] == ["notes/first-task"]


@pytest.mark.docker
@pytest.mark.slow
def test_a_task_folder_validates(stored):
    proved = driftbench("tasks", "validate", "--task-dir", stored / "tasks", "--jobs", 1)
    assert "notes/first-task" in proved.stdout + proved.stderr


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("java"), reason="examples need Java")
def test_a_baseline_passes_the_same_service_and_fails_a_faulty_one(stored, depot_url):
    check = ("check", "--spec", DEPOT / "openapi.yaml", "--auth", "apiKey=manager-key")
    check += ("--baseline", stored / "baseline.json", "--format", "json", "--url")
    assert json.loads(driftbench(*check, depot_url()).stdout)["findings"] == []
    faulty = driftbench(*check, depot_url("d3_max_items"), expect=1)
    assert classes(json.loads(faulty.stdout)) == {"D3"}


@pytest.mark.docker
@pytest.mark.slow
def test_a_program_that_uses_the_whole_api_runs(stored, depot_url):
    notes = stored / "tasks/notes"
    repository = shutil.copytree(notes / "source", stored / "repository")
    shutil.copy(notes / "openapi.yaml", repository)
    shutil.copy(notes / "service.yaml", repository / "driftbench.yaml")
    commit = "git init -q && git add -A && git -c user.name=n -c user.email=e commit -qm base"
    drift = "git apply ../tasks/notes/first-task/drift.patch"
    subprocess.run(f"{commit} && {drift}", shell=True, cwd=repository, check=True)
    arguments = ["tasks", repository, depot_url(), DEPOT / "openapi.yaml"]
    command = [sys.executable, "api_script.py", *arguments]
    done = subprocess.run(command, cwd=stored, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("done\n", "")
