"""What a trusted version of a service answered: a reference patch, a base commit or a baseline."""

import hashlib

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from contract_scoring.contract import Contract
from contract_scoring.fingerprints import Fingerprinter, hidden_violations
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.observations import Observation, Observations
from contract_scoring.seed_data import SeedRecord, seed_records
from contract_scoring.verdict import Fingerprint


class Answer(Struct, frozen=True, omit_defaults=True):
    status: int | None
    request: str = ""  # a digest, where the service started from its seed data
    fingerprints: tuple[Fingerprint, ...] = msgspec.field(default=(), name="marks")
    failed_specmatic: bool = False


class Reference(Struct, frozen=True, omit_defaults=True):
    """Baseline files store this, so its keys stay."""

    answers: dict[str, Answer]  # by probe id
    known: tuple[Fingerprint, ...]  # the violations that a check of this version alone would report
    succeeded: tuple[str, ...]  # operations
    unchecked: dict[str, str]  # every other operation, and why
    seed: tuple[SeedRecord, ...] = ()
    timed_out: tuple[str, ...] = ()  # probe ids
    cut_short: bool = False  # it stopped answering, so some probes were never sent
    down: str = ""  # why it did not start
    hit_limit: bool = False
    partial: bool = False  # an earlier scorer made it, and sent other probes
    specmatic_ran: bool = False  # every example
    lockouts: tuple[str, ...] = ()  # the operations that ended the check's own access

    @property
    def fingerprints(self) -> set[Fingerprint]:
        return {one for answer in self.answers.values() for one in answer.fingerprints}


def reference_of(contract: Contract, observed: Observations) -> Reference:
    fingerprint = Fingerprinter(contract)

    def answer(seen: Observation) -> Answer:
        violations = (*seen.violations, *hidden_violations(contract, seen))
        return Answer(
            seen.status,
            request_digest(seen) if observed.seeded else "",
            tuple(sorted({fingerprint(seen, violation) for violation in violations})),
            bool(seen.complaint),
        )

    undisputed = [seen for seen in observed.settled.values() if seen.probe.kind != "disputed"]
    known = {fingerprint(seen, violation) for seen in undisputed for violation in seen.violations}
    succeeded = observed.successes
    return Reference(
        answers={seen.probe.id: answer(seen) for seen in observed},
        known=tuple(sorted(known)),
        succeeded=succeeded,
        unchecked={
            key: _why_not(observed.attempts(key))
            for key in contract.operations
            if key not in succeeded
        },
        seed=seed_records(observed.exchanges) if observed.seeded else (),
        timed_out=tuple(seen.probe.id for seen in observed if seen.exchange.response.timed_out),
        cut_short=observed.cut_short,
        down=str(observed.down or ""),
        hit_limit=observed.hit_limit,
        specmatic_ran=bool(observed.specmatic.junit) and not observed.specmatic.note,
        lockouts=tuple(observed.lockouts),
    )


def after_change(base: Reference, correct: Reference) -> Reference:
    """What a patch is held to, given the service before the task and after a correct solution.

    Only the base's violations are excused, even those that the solution happens to mend. A request
    that just one of the two serves is the task's subject, so a patch may take it either way.
    """
    excused = base.fingerprints
    answers = {name: replace(answer, status=None) for name, answer in base.answers.items()}
    for name, answer in correct.answers.items():
        before = base.answers.get(name, replace(answer, fingerprints=()))
        answers[name] = Answer(
            answer.status if is_served(before.status) == is_served(answer.status) else None,
            answer.request,
            tuple(sorted({*before.fingerprints, *excused.intersection(answer.fingerprints)})),
            answer.failed_specmatic,
        )
    return replace(correct, answers=answers, known=base.known)


def request_digest(seen: Observation) -> str:
    """A step of a sequence holds ids that differ from run to run, so its trail stands for it."""
    return seen.trail or hashlib.sha256(msgspec.json.encode(seen.exchange.request)).hexdigest()[:16]


def _why_not(attempts: list[Observation]) -> str:
    statuses = {seen.status for seen in attempts}
    if not statuses:
        return "no valid request was sent at the base; add an example"
    answers = ", ".join(sorted(str(status or "no answer") for status in statuses))
    remedy = (
        "give a valid credential" if statuses & {401, 403} else "add an example that fits the data"
    )
    return f"it never succeeds at the base ({answers}); {remedy}"
