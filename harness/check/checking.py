"""Checks a repository's change: the service at the base, then in the working tree."""

from contextlib import closing
from pathlib import Path

from contract_scoring.scoring import Observations, ProbePlan, observe, prepare
from contract_scoring.target import ScoringError
from harness.check.baseline import baseline_of
from harness.check.change import ProposedChange, Version, read_change
from harness.check.outcome import CheckResult, against_baseline, unscored
from harness.check.settings import SETTINGS_FILE
from harness.sandbox.protocol import Sandbox, SandboxKind
from harness.steps.executor import open_sandbox
from harness.steps.opening import Announce, SandboxOptions


def check_repository(
    repository: Path = Path(),
    base: str | None = None,
    *,
    sandbox: SandboxKind | None = None,
    trust_config: bool = False,
    announce: Announce = lambda _: None,
) -> CheckResult:
    """`announce` hears progress and warnings. Raises `InputError` and `ContractError`."""
    change = read_change(repository, base, trust_config=trust_config, warn=announce)
    kind = SandboxOptions(sandbox).choose_kind(announce, trusted=False)
    try:
        with closing(open_sandbox(kind, 1, announce)) as opened:
            for version in (change.before, change.after):
                opened.prepare(version.environment)
            return _compare(change, opened, announce)
    except ScoringError as fault:
        return unscored(str(fault), str(change.base))


def _compare(change: ProposedChange, sandbox: Sandbox, announce: Announce) -> CheckResult:
    published, base = change.published, str(change.base)
    probe_plan = prepare(published, published, change.examples, change.credentials)
    announce(f"Probing the service at {base}")
    before = _observe(sandbox, probe_plan, change.before)
    if before.down:
        remedy = f"see to `start` and `install` in {SETTINGS_FILE}"
        return unscored(
            f"there is nothing to compare with; {remedy}. At {base}, {before.down}", base
        )
    baseline = baseline_of(published, before, seeded=True)
    if not baseline.succeeded:
        return unscored(f"no operation succeeds at {base}", base, baseline.unchecked)
    announce("Probing the service in the working tree")
    after = _observe(sandbox, probe_plan, change.after)
    check = against_baseline(
        probe_plan, baseline, after, change.edited, base=base, accept=change.accept
    )
    for entry in () if after.down else change.accept:
        if not any(entry.covers(one.operation, one.change, one.at) for one in check.accepted):
            announce(
                f"{SETTINGS_FILE}: the accepted change to {entry.operation} is not in this change; "
                "once it is merged, remove the entry, or it will excuse another."
            )
    return check


def _observe(sandbox: Sandbox, probe_plan: ProbePlan, version: Version) -> Observations:
    """A busy machine must not look like a broken service, so a time-out has to happen twice."""
    for _ in range(2):
        with sandbox.serve(version.environment, version.files) as target:
            observed = observe(probe_plan, target, disputed=True)
        timed_out = any(exchange.response.timed_out for exchange in observed.exchanges)
        if not timed_out and not (observed.down and observed.down.hit_limit):
            break
    return observed
