"""The export's files and the reading of trials. tests/end_to_end/test_harbor.py runs Harbor."""

import json
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from types import SimpleNamespace

import msgspec
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from contract_scoring.target import ScoringError
from harness.corpus.authoring import new_task
from harness.corpus.criteria import task_criteria
from harness.corpus.loading import load_tasks
from harness.errors import InputError
from harness.files import write_tree
from harness.harbor.case import Case, Submission, harbor_name, view_hash
from harness.harbor.export import export_harbor, task_files
from harness.harbor.image import LIBRARIES, PACKAGES
from harness.harbor.trials import read_trials
from harness.harbor.verifier import read_submission
from scaffold.conditions import EDITABLE, GATED, HIDDEN


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    new_task(root, "notes")
    return load_tasks(root, ["*"])[0]


@pytest.mark.parametrize("condition", [HIDDEN, EDITABLE])
def test_the_agents_side_holds_only_what_it_may_see(task, condition):
    files = task_files(task, condition, "image:1")
    workspace = {f"environment/workspace/{path}" for path in task.view(condition).files}
    assert {p for p in files if p.startswith("environment/")} == {
        *workspace,
        "environment/Dockerfile",
    }
    assert ("environment/workspace/openapi.yaml" in files) == (condition is EDITABLE)
    settings = tomllib.loads(files["task.toml"].decode())
    assert (settings["verifier"]["environment_mode"], settings["agent"]["user"]) == (
        "separate",
        "agent",
    )
    assert msgspec.json.decode(files["tests/case.json"], type=Case).criteria == task_criteria(task)


def test_what_harbor_cannot_run_is_refused_before_any_build(task, tmp_path):
    with pytest.raises(InputError, match="leave out gated"):
        export_harbor([task], [GATED], tmp_path, print)
    with_database = SimpleNamespace(
        id="a/b", environment=SimpleNamespace(companions=["postgresql"])
    )
    with pytest.raises(InputError, match="companions of a/b"):
        export_harbor([with_database], [HIDDEN], tmp_path, print)


def test_the_image_has_all_that_the_verifier_imports():
    code = (
        "import sys; a = {*sys.modules}; import harness.harbor.verifier; print(*{*sys.modules} - a)"
    )
    printed = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    tops = {name.partition(".")[0] for name in printed.stdout.split()} - {*PACKAGES}
    assert not tops & {"driftbench", "reports", "suites"}
    installed, waiting = set(), list(LIBRARIES)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in installed:
            installed.add(name)
            needs = map(Requirement, requires(name) or ())
            waiting += [one.name for one in needs if not one.marker or one.marker.evaluate()]
    owners = packages_distributions()
    optional = {"brotli", "_brotli", "chardet", "paramiko", "simplejson", "socks", "zstandard"}
    for top in tops & owners.keys() - optional:
        assert installed & set(map(canonicalize_name, owners[top])), top


def test_a_submission_is_the_regular_files_that_differ(task, tmp_path):
    case = Case.of(task, HIDDEN)
    with pytest.raises(ScoringError, match="none of the agent's files"):
        read_submission(case, tmp_path)
    write_tree(tmp_path, {**case.shown, "new.bin": b"\0\xff", ".git/HEAD": b"", "a/b.pyc": b""})
    (tmp_path / "app/__init__.py").unlink()
    (tmp_path / "link").symlink_to(tmp_path / "new.bin")
    assert read_submission(case, tmp_path).changes == {
        "app/__init__.py": None,
        "new.bin": b"\0\xff",
    }


def write_trial(folder, task, changes, error=None, valid=True, name=None, made_on=HIDDEN):
    result = {
        "task_name": name or harbor_name(task.id, "hidden"),
        "trial_name": folder.name,
        "agent_info": {"name": "a", "version": "1", "model_info": {"name": "m", "provider": "p"}},
        "exception_info": error
        and {"exception_type": error, "policy": {"has_valid_reward": valid}},
    }
    files = {"trial.log": b"", "result.json": json.dumps(result).encode()}
    if changes is not None:
        left = Submission(view_hash=view_hash(task.view(made_on)), changes=changes)
        files["verifier/submission.json"] = msgspec.json.encode(left)
    write_tree(folder, files)


def solve(folder, task):
    (agent,) = read_trials(folder, [task.id])
    return agent.solve(SimpleNamespace(task_id=task.id, seed=0, view=task.view(HIDDEN))).attempt


WORK = {"new.py": b"1"}


@pytest.mark.parametrize(
    ("trial", "why"),
    [
        ({"changes": WORK, "error": "ApiRateLimitError", "valid": False}, "ApiRateLimitError"),
        ({"changes": {}, "error": "NonZeroAgentExitCodeError"}, "NonZeroAgentExitCodeError"),
        ({"changes": None}, "with the verifier"),
        ({"changes": WORK, "made_on": EDITABLE}, "another version"),
    ],
)
def test_a_fault_that_is_not_the_agents_leaves_a_trial_unscored(task, tmp_path, trial, why):
    write_trial(tmp_path, task, **trial)
    with pytest.raises(ScoringError, match=why):
        solve(tmp_path, task)


@pytest.mark.parametrize(
    ("trial", "reason"),
    [
        (
            {"changes": {}, "error": "AgentTimeoutError"},
            "the agent was stopped by AgentTimeoutError",
        ),
        ({"changes": WORK, "error": "VerifierTimeoutError", "valid": False}, ""),
    ],
)
def test_work_is_scored_after_a_limit_or_a_fault_of_the_verifier(task, tmp_path, trial, reason):
    write_trial(tmp_path, task, **trial)
    attempt = solve(tmp_path, task)
    assert (attempt.reason, "new.py" in attempt.files) == (reason, bool(trial["changes"]))


def test_the_trials_of_several_jobs_are_seeds_and_other_benchmarks_are_passed_over(task, tmp_path):
    write_trial(tmp_path / "one/a", task, WORK)
    write_trial(tmp_path / "two/a", task, {})
    write_trial(tmp_path / "two/b", task, {}, name="others/task")
    (agent,) = read_trials(tmp_path, [task.id])
    assert (agent.label, agent.seeds(task, HIDDEN, range(0))) == ("harbor:a@1:p/m", (0, 1))
    with pytest.raises(InputError, match="--task-dir"):
        read_trials(tmp_path, [])
    with pytest.raises(InputError, match="no Harbor trial"):
        read_trials(tmp_path / "two/b", [task.id])
    (tmp_path / "one/a/result.json").write_text('{"task_name": 3')
    with pytest.raises(InputError, match=r"one/a/result\.json: cannot be read"):
        read_trials(tmp_path, [task.id])
