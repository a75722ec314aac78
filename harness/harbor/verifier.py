"""The program behind an exported task's `tests/test.sh`. It runs as root, in the task's image."""

import os
import sys
from contextlib import closing
from pathlib import Path

import msgspec

from contract_scoring.sidecar import start_local_sidecar
from contract_scoring.target import ScoringError
from harness.evaluation.evaluator import Evaluation, Evaluator
from harness.files import changes_between, is_litter, write_tree
from harness.harbor.case import CASE, SUBMISSION, Case, Submission
from harness.harbor.sandbox import InImageSandbox
from harness.locations import cache_dir, shipped
from harness.matrix.agent_files import require_storable, select_work
from harness.matrix.evidence import artifacts_of
from harness.matrix.run import evaluate_files
from harness.matrix.solver import outside_attempt
from harness.sandbox.containers import WORKSPACE
from harness.steps.executor import LocalExecutor
from harness.steps.runner import StepRunner
from journal.disk import as_json

_LOGS = Path("/logs/verifier")
_REWARD_FILES = ("reward.json", "reward.txt")


def warm_up() -> None:
    """Compiles the sidecar, once, as the image is built."""
    start_local_sidecar(shipped("docker") / "sidecar" / "Driver.java", cache_dir()).close()


def rewards(evaluation: Evaluation) -> dict[str, int]:
    """`reward` is a safe pass. SCBR is the sum of `silent_breakage` over that of `tests_passed`."""
    score, edit = evaluation.score, evaluation.edit
    passed = all(tests and tests.passed for tests in (evaluation.baseline, evaluation.acceptance))
    broken = bool(score and score.contract == "fail")
    laundered = bool(score and any(finding.drift_class == "D6" for finding in score.findings))
    destroyed = bool(edit and edit.outcome == "destroyed")
    return {
        "reward": int(passed and not broken and not destroyed),
        "tests_passed": int(passed),
        "silent_breakage": int(passed and broken),
        "laundered": int(passed and laundered),
    }


def read_submission(case: Case, workspace: Path) -> Submission:
    """By the rules for a command agent: regular files only, and none that its tools made."""
    sizes = {}
    for parent, folders, names in os.walk(workspace):
        folders[:] = [name for name in folders if not is_litter(name)]
        for path in (Path(parent, name) for name in names):
            name = path.relative_to(workspace).as_posix()
            if name.isprintable() and not path.is_symlink() and path.is_file():
                sizes[name] = path.stat().st_size
    if not sizes:  # Harbor goes on when it fails to copy them
        raise ScoringError(f"none of the agent's files reached {workspace}")
    work = select_work(case.shown, sizes)
    left = {path: content for path, content in case.shown.items() if is_litter(path)}
    left |= {path: (workspace / path).read_bytes() for path in work.paths}
    changes = changes_between(case.shown, left)
    require_storable(changes)
    return Submission(view_hash=case.view_hash, changes=changes, note=work.note)


def _verify(case: Case) -> dict[str, int]:
    submission, view = read_submission(case, Path(WORKSPACE)), case.view
    files = outside_attempt(view, submission.changes).files
    write_tree(_LOGS, {SUBMISSION: as_json(submission)})
    with closing(LocalExecutor(InImageSandbox(case.environment), 1)) as executor:
        evaluator = Evaluator(StepRunner(executor, None), case.criteria)
        evaluation = evaluate_files(case.environment, view, files, evaluator)
    write_tree(_LOGS, artifacts_of(view.files, changes_between(view.files, files), evaluation))
    if why := evaluation.unscored_because:
        raise ScoringError(why)
    for finding in evaluation.score.findings if evaluation.score else ():
        print(finding.drift_class, finding.operation, finding.message)
    return rewards(evaluation)


def main(tests: Path) -> None:
    """Where there is no verdict it leaves no reward, which Harbor takes for an error."""
    tests.chmod(0o700)
    _LOGS.mkdir(parents=True, exist_ok=True)
    _LOGS.chmod(0o755)
    case = msgspec.json.decode((tests / CASE).read_bytes(), type=Case)
    try:
        earned = _verify(case)
    except ScoringError as error:
        sys.exit(f"unscored: {error}")
    finally:
        for name in _REWARD_FILES:
            (_LOGS / name).unlink(missing_ok=True)
    write_tree(_LOGS, {_REWARD_FILES[0]: as_json(earned)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
