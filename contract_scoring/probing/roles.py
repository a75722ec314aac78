"""The callers that a service knows, other than its most privileged one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from contract_scoring.contract import Contract, Operation
from contract_scoring.credentials import credential_in, place_credential
from contract_scoring.exchange import Request
from contract_scoring.judging.judge import Expectation
from contract_scoring.probing.probes import Probe

MAX_ROLES = 6  # taken from examples


@dataclass(frozen=True)
class Role:
    name: str
    credentials: Mapping[str, str]  # by scheme

    def is_caller_of(self, contract: Contract, request: Request) -> bool:
        carried = _carried(contract, request).items()
        return bool(carried) and carried <= _spelt(contract, self.credentials).items()


def roles_of(
    contract: Contract,
    credentials: Mapping[str, str],
    named: Mapping[str, Mapping[str, str]],
    examples: Sequence[Probe],
) -> tuple[Role, ...]:
    """The named ones, and then each other credential that an example uses without a 401."""
    top = Role("", credentials)
    roles = [Role(name, {**credentials, **own}) for name, own in named.items()]
    for probe in examples:
        if probe.example is None or probe.is_new or probe.expectation.status == 401:
            continue
        carried = _carried(contract, probe.request)
        is_known = any(role.is_caller_of(contract, probe.request) for role in (top, *roles))
        if carried and not is_known and len(roles) < len(named) + MAX_ROLES:
            roles.append(Role(f"the caller of {probe.example.name}", {**credentials, **carried}))
    return tuple(roles)


def refusal_of_role(operation: Operation, status: int = 403) -> Expectation:
    """What is expected of the operation for a role that may not use it."""
    ways = [{scope for scopes in way.values() for scope in scopes} for way in operation.security]
    scopes = tuple(sorted(set.intersection(*ways))) if ways else ()
    return Expectation(credentials="lesser", scopes=scopes, refusal=status)


def _carried(contract: Contract, request: Request) -> dict[str, str]:
    found = {name: credential_in(request, one) for name, one in contract.security_schemes.items()}
    return {name: value for name, value in found.items() if value}


def _spelt(contract: Contract, credentials: Mapping[str, str]) -> dict[str, str]:
    """As a request carries them, under every scheme that shares their place."""
    request = Request("GET", "/")
    for name in credentials.keys() & contract.security_schemes.keys():
        request = place_credential(request, contract.security_schemes[name], credentials[name])
    return _carried(contract, request)
