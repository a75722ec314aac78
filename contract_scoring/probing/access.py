"""Notices when a check has ended its own access, as by changing its caller's password."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from contract_scoring.credentials import BASIC, as_caller, credential_in, is_basic, place_credential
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
    """A read that was served to one caller, and refused without its credentials."""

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
        if request.method != "GET" or not seen.succeeded:
            return
        bare = as_caller(seen.probe.request, contract, operation, {})
        roles = (role.credentials for role in self.probe_plan.roles)
        for theirs in (request, *(as_caller(request, contract, operation, one) for one in roles)):
            caller = tuple(credential_in(theirs, one) for one in contract.security_schemes.values())
            own = self._witnesses.setdefault(caller, [])
            if theirs == bare or (caller, operation.key) in self._tried or len(own) >= _WITNESSES:
                continue
            self._tried.add((caller, operation.key))
            if is_served(self.send(theirs).status) and not is_served(self.send(bare).status):
                own.append(_Witness(theirs, "{" in operation.path))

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
        for user, old in basic_credentials(self.probe_plan):
            for new in dict.fromkeys(str(value) for value in passwords.values() if value != old):
                back = call
                for place, value in passwords.items():
                    back = back.put(place, new if value == old else old)
                yield place_credential(write_call(back), BASIC, f"{user}:{new}")


def basic_credentials(probe_plan: ProbePlan) -> list[tuple[str, str]]:
    """The user and password of the most privileged caller, from `auth` or from a header."""
    request = Request("GET", "/", probe_plan.options.headers if probe_plan.options else ())
    for name, scheme in probe_plan.published.security_schemes.items():
        if name in probe_plan.credentials and is_basic(scheme):
            request = place_credential(request, scheme, probe_plan.credentials[name])
    kind, _, encoded = credential_in(request, BASIC).partition(" ")
    with suppress(ValueError):
        return [b64decode(encoded).decode().partition(":")[::2]] * (kind.lower() == "basic")
    return []
