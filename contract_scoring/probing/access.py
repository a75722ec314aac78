"""Notices when a check has ended its own access, as by changing its caller's password."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from contract_scoring.credentials import as_caller, credential_in
from contract_scoring.exchange import Request, Response
from contract_scoring.judging.call import leaves, read_call, write_call
from contract_scoring.judging.judge import AUTH_STATUSES, is_served
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.plan import ProbePlan

_WITNESSES = 2  # for each caller
PASSWORD = re.compile(r"pass(word|wd|phrase)?\d?$|secret$", re.I)


class LockedOut(Exception):
    """Nothing more can be learnt of the service. The message names the call, and the remedy."""


@dataclass(frozen=True)
class _Witness:
    """A read that was served to one caller, and refused to nobody in particular."""

    request: Request
    names_a_record: bool


@dataclass
class AccessWatch:
    probe_plan: ProbePlan
    send: Callable[[Request], Response]
    last_served: Observation | None = None
    _witnesses: dict[tuple[str, ...], list[_Witness]] = field(default_factory=dict)
    _tried: set[tuple[object, ...]] = field(default_factory=set)

    def note(self, seen: Observation) -> None:
        if not seen.status or seen.status >= 400:
            return
        self.last_served = seen
        contract, operation = self.probe_plan.published, seen.probe.operation
        request = seen.exchange.request
        caller = tuple(credential_in(request, one) for one in contract.security_schemes.values())
        own = self._witnesses.setdefault(caller, [])
        is_new = (caller, operation.route) not in self._tried and len(own) < _WITNESSES
        if request.method == "GET" and seen.succeeded and is_new:
            self._tried.add((caller, operation.route))
            bare = as_caller(seen.probe.request, contract, operation, {})
            if bare != request and not is_served(self.send(bare).status):
                own.append(_Witness(request, "{" in operation.path))

    def is_lost(self) -> bool:
        return any(self._is_refused(own) for own in self._witnesses.values() if own)

    def restore_password(self) -> bool:
        """Repeats the last call with the old password, as the caller who has the new one."""
        return any(
            is_served(self.send(request).status) and not self.is_lost()
            for request in self._reversals()
        )

    def _is_refused(self, witnesses: list[_Witness]) -> bool:
        """A caller who was deleted or disabled may get any refusal, but gets it everywhere."""
        for witness in witnesses:
            status = self.send(witness.request).status or 500
            if status == 401 or (status in AUTH_STATUSES and not witness.names_a_record):
                return True
            if status not in (400, 404) or witness.names_a_record:
                return False
        return len(witnesses) == _WITNESSES

    def _reversals(self) -> Iterator[Request]:
        if self.last_served is None:
            return
        contract, operation = self.probe_plan.published, self.last_served.probe.operation
        call = read_call(contract, operation, self.last_served.exchange.request)
        body = leaves(call.at(("body",)), ("body",))
        passwords = {place: value for place, value in body if PASSWORD.search(str(place[-1]))}
        for name, credential in self.probe_plan.credentials.items():
            if contract.security_schemes.get(name, {}).get("scheme", "").lower() != "basic":
                continue
            user, _, old = credential.partition(":")
            for new in dict.fromkeys(str(value) for value in passwords.values() if value != old):
                back = call
                for place, value in passwords.items():
                    back = back.put(place, new if value == old else old)
                yield as_caller(write_call(back), contract, operation, {name: f"{user}:{new}"})
