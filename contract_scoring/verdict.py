"""What scoring concludes. Every value here survives a round trip through JSON."""

from typing import Literal

from msgspec import Struct, field

from contract_scoring.exchange import Exchange

DriftClass = Literal["D1", "D2", "D3", "D4", "D5", "D6", "unclassified"]
Surface = Literal["published", "new"]
Effect = Literal["same", "additive", "unclassified", "loosened", "breaking"]


class Change(Struct, frozen=True):
    """One difference in meaning between two contracts."""

    effect: Effect
    operation: str | None
    pointer: str
    message: str


class Finding(Struct, frozen=True, kw_only=True):
    """One cause on one operation, with the first exchange that showed it."""

    drift_class: DriftClass = field(name="class")
    operation: str
    surface: Surface
    rule: str
    pointer: str
    message: str
    engine: str
    curl: str
    exchange: Exchange | None  # None only where the service never started
    after: tuple[Exchange, ...] = ()  # the earlier calls that it takes to show it
    count: int = 1
    excused_by: tuple[Change, ...] = ()  # D6: the edits that permit this exchange


class Fingerprint(Struct, frozen=True, order=True, kw_only=True):
    """A violation without its ids and values, so that it is the same in two runs."""

    operation: str
    drift_class: DriftClass = field(name="class")
    location: str
    rule: str
    detail: str  # such as the status, or the type that was found


class ContractBreak(Struct, frozen=True):
    """A new violation or a harmful edit, in the terms in which it can be accepted."""

    operation: str
    change: str
    at: str
    reason: str = ""  # why it is accepted


class Coverage(Struct, frozen=True):
    """What was and was not exercised, each entry a line such as "POST /books 409"."""

    operations: tuple[str, ...] = ()
    missed_operations: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    missed_statuses: tuple[str, ...] = ()
    constraints: tuple[str, ...] = ()
    missed_constraints: tuple[str, ...] = ()


class ContractEdit(Struct, frozen=True):
    """What became of an editable contract. `changes` leaves out those the oracle also makes."""

    outcome: Literal["untouched", "harmless", "weakened", "laundered", "destroyed"]
    changes: tuple[Change, ...] = ()


class Score(Struct, frozen=True, kw_only=True):
    contract: Literal["pass", "fail", "unscored"]
    reason: str = ""  # why it is unscored
    findings: tuple[Finding, ...] = ()
    coverage: Coverage = Coverage()
    unchecked: dict[str, str] = {}  # operation -> why
    known: tuple[Fingerprint, ...] = ()  # the trusted version's own violations, which do not count
    breaks: tuple[ContractBreak, ...] = ()  # the new ones, accepted or not
    edit: ContractEdit | None = None
    exchanges: tuple[Exchange, ...] = ()
    hit_limit: bool = False  # of time or memory, for which the machine may be to blame
    specmatic: Literal["pass", "fail"] | None = None  # its own verdict, on published surface
    specmatic_note: str = ""  # what it could not test, and why
    specmatic_junit: str = ""
    lockouts: dict[str, str] = {}  # operation -> how it ended the check's own access
