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
    count: int = 1
    excused_by: tuple[Change, ...] = ()  # D6: the edits that permit this exchange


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
    edit: ContractEdit | None = None
    exchanges: tuple[Exchange, ...] = ()
    hit_limit: bool = (
        False  # a time-out or memory kill took part, so a repeat alone must confirm it
    )
