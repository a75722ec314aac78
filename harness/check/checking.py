"""Checks a repository's change against its base."""

from pathlib import Path

from msgspec.structs import replace

from contract_scoring.contract import Contract
from contract_scoring.target import ScoringError
from harness.check.audit import RunAudit
from harness.check.change import read_change
from harness.check.outcome import CheckResult, against_base, unscored
from harness.check.settings import SETTINGS_FILE
from harness.evaluation.criteria import UntrustedVersion
from harness.evaluation.evaluator import Evaluator
from harness.sandbox.protocol import SandboxKind
from harness.steps.kinds import EditedContract, bundled
from harness.steps.opening import Announce, SandboxOptions


def check_repository(
    repository: Path = Path(),
    base: str | None = None,
    *,
    sandbox: SandboxKind | None = None,
    trust_config: bool = False,
    audit_seconds: float | None = None,
    announce: Announce = lambda _: None,
) -> CheckResult:
    """`announce` hears progress and warnings. Raises `InputError` and `ContractError`."""
    change = read_change(repository, base, trust_config=trust_config, warn=announce)
    criteria, name = change.criteria, str(change.base)
    edited = EditedContract(bundled(change.edited) if isinstance(change.edited, Contract) else None)
    audit = None
    try:
        with SandboxOptions(sandbox, jobs=1, cache=False).open(announce, trusted=False) as steps:
            for version in (criteria.base, change.after):
                steps.executor.prepare(version.environment)
            announce(f"Probing the service at {name}, and then in the working tree")
            evaluation = Evaluator(steps, criteria).evaluate(change.after, edited)
            if audit_seconds and evaluation.score and not evaluation.unscored_because:
                announce(f"Auditing with Specmatic's generative tests, for {audit_seconds:g} s")
                step = RunAudit(
                    environment=change.after.environment,
                    files=change.after.files,
                    inputs=criteria.inputs,
                    score=evaluation.score,
                    seconds=audit_seconds,
                    accept=criteria.accept,
                )
                audit = steps.uncached(step)
    except ScoringError as error:
        return unscored(str(error), name)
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
