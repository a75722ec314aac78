"""What a service did with each probe."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from contract_scoring.exchange import Exchange
from contract_scoring.judging.judge import Violation, is_proper_refusal, is_served
from contract_scoring.probing.probes import STEPS, Probe
from contract_scoring.target import ServiceDown

# A documented status breaks one of these only if the stored data is as we take it to be.
STATE_RULES = frozenset({"wrong-status", "valid-refused", "unrelated-refusal"})


@dataclass(frozen=True)
class Observation:
    """A probe as it was sent, the answer, and what that violates in the oracle."""

    probe: Probe
    exchange: Exchange
    violations: tuple[Violation, ...]
    complaint: str = ""  # Specmatic's, where it failed this example
    history: tuple["Observation", ...] = field(default=(), compare=False, repr=False)
    # In a sequence: a digest of the writes since the service started, and of which were served.
    trail: str = ""

    @property
    def status(self) -> int | None:
        return self.exchange.response.status

    @property
    def succeeded(self) -> bool:
        """A request that was meant to succeed got past routing, credentials and validation."""
        spec = self.probe.operation.response_for(self.status or 0)
        redirects = spec is not None and spec.status.startswith("3")
        return not self.probe.forbidden and (is_served(self.status) or redirects)

    @property
    def conclusive(self) -> bool:
        """Whether the answer says anything about what the probe was sent to find out."""
        kind = self.probe.kind
        if kind in ("example", *STEPS) or is_served(self.status):
            return True
        if kind in ("valid", "guess"):
            return any(violation.drift_class == "D1" for violation in self.violations)
        if self.status == 404 and (kind == "unknown" or self.probe.place[:1] == ("path",)):
            return True
        return is_proper_refusal(self.status, of_credentials=kind == "auth")

    @property
    def depends_on_state(self) -> bool:
        rules = {violation.rule for violation in self.violations}
        return bool(rules) and rules <= STATE_RULES and (self.status or 0) < 500


@dataclass(frozen=True)
class SpecmaticReport:
    complaints: Mapping[str, str] = field(default_factory=dict)  # by probe id
    junit: str = ""  # empty where it ran no test
    note: str = ""  # what it could not test, and why


@dataclass(frozen=True)
class Observations:
    """All that one service did. Two versions of a service are compared by probe id."""

    settled: Mapping[str, Observation]
    exchanges: tuple[Exchange, ...] = ()
    set_aside: Mapping[str, Observation] = field(default_factory=dict)  # a write may explain them
    skipped: Mapping[str, str] = field(default_factory=dict)  # why a probe has no observation
    down: ServiceDown | None = None
    seeded: bool = False  # the service started from its seed data
    cut_short: bool = False  # it stopped answering
    specmatic: SpecmaticReport = field(default_factory=SpecmaticReport)
    lockouts: Mapping[str, str] = field(default_factory=dict)  # operation -> what it did to access
    locked_out: str = ""  # why the rest was never sent, where access could not be regained

    def __iter__(self) -> Iterator[Observation]:
        return iter({**self.set_aside, **self.settled}.values())

    @property
    def successes(self) -> tuple[str, ...]:
        return tuple(sorted({seen.probe.operation.key for seen in self if seen.succeeded}))

    @property
    def hit_limit(self) -> bool:
        timed_out = any(exchange.response.timed_out for exchange in self.exchanges)
        return timed_out or bool(self.down and self.down.hit_limit)

    def attempts(self, operation: str) -> list[Observation]:
        """The requests to an operation that were meant to succeed."""
        own = (s for s in self if s.probe.operation.key == operation and s.probe.kind != "role")
        return [seen for seen in own if not seen.probe.forbidden]
