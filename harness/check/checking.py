"""Checks a repository's change against its base."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from contract_scoring.contract import Contract
from contract_scoring.target import ScoringError
from harness.check.audit import RunAudit
from harness.check.change import ProposedChange, read_change
from harness.check.outcome import CheckResult, against_base, unscored, with_min_coverage
from harness.check.settings import NO_FLAGS, SETTINGS_FILE, Flags
from harness.check.sides import Steps
from harness.evaluation.criteria import UntrustedVersion
from harness.evaluation.evaluator import Evaluator
from harness.sandbox.protocol import SandboxKind
from harness.steps.kinds import EditedContract, bundled
from harness.steps.opening import Announce, SandboxOptions
from harness.steps.runner import StepRunner


def check_repository(
    repository: Path = Path(),
    base: str | None = None,
    *,
    sandbox: SandboxKind | None = None,
    trust_config: bool = False,
    flags: Flags = NO_FLAGS,
    audit_seconds: float | None = None,
    announce: Announce = lambda _: None,
) -> CheckResult:
    """`announce` hears progress and warnings. Raises `InputError` and `ContractError`."""
    try:
        with steps_on_demand(sandbox, announce) as steps:
            change = read_change(
                repository, base, steps, trust_config=trust_config, flags=flags, warn=announce
            )
            check = _check(change, steps(), audit_seconds, announce)
    except ScoringError as error:
        return unscored(str(error), base or "")
    settings = change.side.settings
    if settings.is_code_first:  # no file has the contract's lines
        name = change.side.path(SETTINGS_FILE)
        check = replace(check, places=dict.fromkeys(check.places, (name, 1)))
    return with_min_coverage(check, settings.min_coverage)


@contextmanager
def steps_on_demand(sandbox: SandboxKind | None, announce: Announce) -> Iterator[Steps]:
    options = SandboxOptions(sandbox, jobs=1, cache=False)
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(options.open(announce, trusted=False)))


def _check(
    change: ProposedChange, steps: StepRunner, audit_seconds: float | None, announce: Announce
) -> CheckResult:
    criteria, name = change.criteria, str(change.base)
    edited = EditedContract(bundled(change.edited) if isinstance(change.edited, Contract) else None)
    for version in (criteria.base, change.after):
        steps.executor.prepare(version.environment)
    announce(f"Probing the service at {name}, and then in the working tree")
    evaluation, audit = Evaluator(steps, criteria).evaluate(change.after, edited), None
    if audit_seconds and evaluation.score and not evaluation.unscored_because:
        announce(f"Auditing with Specmatic's generative tests, for {audit_seconds:g} s")
        step = RunAudit(
            environment=change.after.environment,
            files=dict(change.after.files),
            inputs=criteria.inputs,
            score=evaluation.score,
            seconds=audit_seconds,
            accept=criteria.accept,
        )
        audit = steps.uncached(step)
    if isinstance(untrusted := evaluation.error, UntrustedVersion):
        remedy = f"; see to `start` and `install` in {SETTINGS_FILE}. At {name}, {untrusted.output}"
        reason = (
            f"there is nothing to compare with, as {untrusted}{remedy * bool(untrusted.output)}"
        )
        return unscored(reason, name, untrusted.unchecked)
    if evaluation.score is None:
        return unscored(evaluation.unscored_because, name)
    check = against_base(evaluation.score, change.published, change.edited, name, criteria.accept)
    for entry in criteria.accept if evaluation.score.exchanges else ():
        if not any(map(entry.covers, check.accepted)):
            announce(
                f"{SETTINGS_FILE}: the accepted change to {entry.operation} is not in this change; "
                "once it is merged, remove the entry, or it will excuse another."
            )
    return replace(check, audit=audit)
