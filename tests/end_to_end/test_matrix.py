import json
import shutil

import pytest

from tests.cli import classes, driftbench, key, records

NO_ENGINE = {"DOCKER_HOST": "unix:///nonexistent/docker.sock"}


def assert_calibrated(out):
    cells = json.loads(driftbench("report", out, "--format", "json").stdout)["cells"]
    scbr = {"reference": 0, "noop": None, "drifter": 1, "launderer": 1}
    assert cells
    for cell in cells:
        assert cell["scbr"] == scbr[cell["model"].removeprefix("control:")], cell
    for record in records(out):
        launders = record["model"] == "control:launderer"
        assert record["status"] == "scored"
        assert ("D6" in classes(record)) == (launders and record["condition"] == "editable")
        written = {"hidden": "ignored", "read-only": "refused", "editable": "applied"}
        assert record["contract_write"] == (written[record["condition"]] if launders else "none")


@pytest.mark.docker
def test_the_controls_calibrate_and_a_second_run_does_nothing(tmp_path, out):
    # Folders named like our own packages must not be imported in their place.
    for name in ("tasks", "reports", "providers", "journal"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('shadowed')")
    command = ["run", "--tasks", "bookstore/shared-serializer", "--out", out]
    first = driftbench(*command, cwd=tmp_path)
    assert len(records(out)) == 12
    assert_calibrated(out)
    assert "calibration" in first.stdout.lower()
    assert "MODELS=ollama:" in first.stdout
    assert "left]" in first.stderr
    assert (out / "report.html").is_file()

    assert "Runs to do: none" in driftbench(*command, cwd=tmp_path).stderr
    assert len({key(record) for record in records(out)}) == len(records(out)) == 12


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("java"), reason="the local sandbox needs Java")
def test_without_an_engine_the_controls_run_locally_and_say_so(tmp_path, out):
    arguments = ["run", "--tasks", "bookstore/pydantic-bodies", "--out", out]
    assert "local sandbox" in driftbench(*arguments, env=NO_ENGINE, cwd=tmp_path).stderr
    assert {record["sandbox"] for record in records(out)} == {"local"}
    assert_calibrated(out)


def test_without_an_engine_a_models_code_or_a_private_task_needs_the_flag(tmp_path, corpus):
    for more in (["--models", "ollama:any"], ["--task-dir", corpus]):
        refused = driftbench("run", *more, env=NO_ENGINE, cwd=tmp_path, expect=2)
        assert "--sandbox local" in refused.stderr


def test_without_an_engine_or_java_one_sentence_gives_the_remedy(tmp_path):
    (tmp_path / "git").symlink_to(shutil.which("git"))
    bare = NO_ENGINE | {"PATH": str(tmp_path), "JAVA_HOME": ""}
    last = driftbench("run", env=bare, cwd=tmp_path, expect=2).stderr.splitlines()[-1]
    assert "Java" in last
    assert "install" in last


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--models", "control:refrence"], 'did you mean "reference"?'),
        (["--models", "olama:x"], 'did you mean "ollama"?'),
        (["--models", "llama3"], "is not PROVIDER:NAME"),
        (["--tasks", "bookstroe/*"], 'did you mean "bookstore/*"?'),
        (["--conditions", "readonly"], 'did you mean "read-only"?'),
        (["--scaffold", "shel"], 'did you mean "shell"?'),
        (["--config", "absent.yaml"], "absent.yaml: no such file"),
        (["--task-dir", "absent"], "absent: no such folder"),
    ],
)
def test_a_mistyped_option_gets_its_remedy(tmp_path, arguments, message):
    assert message in driftbench("run", "--dry-run", *arguments, cwd=tmp_path, expect=2).stderr


def test_a_dry_run_estimates_and_touches_nothing(tmp_path):
    (tmp_path / "matrix.yaml").write_text(
        "models: {model: 'gemini:x', requests_per_day: 20}\nseeds: 2"
    )
    plan = json.loads(driftbench("run", "--dry-run", "--format", "json", cwd=tmp_path).stdout)
    (model,) = plan["models"]
    assert (plan["pending"], model["calls_left"], model["days_left"]) == (30, 45, 3)
    assert [path.name for path in tmp_path.iterdir()] == ["matrix.yaml"]


def test_a_dry_run_refuses_a_setting_and_names_a_missing_key(tmp_path):
    config = "models: {model: 'openai:x', api_key_env: DRIFTBENCH_UNSET%s}"
    (tmp_path / "matrix.yaml").write_text(config % ", thinking_budget: 9")
    assert "has no thinking_budget" in driftbench("run", "--dry-run", cwd=tmp_path, expect=2).stderr
    (tmp_path / "matrix.yaml").write_text(config % "")
    plan = driftbench("run", "--dry-run", "--scaffold=shell", "--format=json", cwd=tmp_path).stdout
    assert "api_key_env" in json.loads(plan)["reasons"][0]
    assert json.loads(plan)["models"][0]["calls_left"] == 15 * 15
