"""The one function that decides what an exchange violates, and in which class."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from contract_scoring.contract import Contract, Operation, child
from contract_scoring.credentials import carries_credential
from contract_scoring.exchange import Exchange, Request
from contract_scoring.judging.mismatches import (
    UNDOCUMENTED_FIELD,
    Mismatch,
    request_mismatches,
    response_mismatches,
)
from contract_scoring.verdict import DriftClass

STATUS = "status"
CREDENTIALS = "credentials"
NO_ANSWER = "no-answer"
AUTH_STATUSES = (401, 403)
# A refusal with one of these is about the caller or the stored data, not about the request's form.
UNRELATED_STATUSES = (*AUTH_STATUSES, 402, 404, 405, 409, 410, 412, 423, 429)


class Expectation(Struct, frozen=True, kw_only=True):
    """What is known about a request that no contract can tell from the request itself."""

    credentials: Literal["good", "wrong", "lesser"] = "good"  # lesser: of a role that may not
    scopes: tuple[str, ...] = ()  # those that a lesser credential was refused for
    refusal: int = 403  # and the status that it was refused with
    is_undocumented: bool = False  # the reference refused it so, though the contract never said
    status: int | None = None  # that of a known example
    any_refusal: bool = False  # the example's is `4XX`: `status` stands for any that is documented
    # What a correct service does: serves it, refuses it for its fault, or declines it for another
    # reason but within the contract.
    outcome: Literal["served", "refused", "declined"] | None = None


class Violation(Struct, frozen=True, kw_only=True):
    drift_class: DriftClass
    operation: str
    location: str
    rule: str
    pointer: str
    message: str
    cause: str  # violations of one operation and class that share this are one finding


def judge(
    contract: Contract, exchange: Exchange, expectation: Expectation
) -> tuple[Violation, ...]:
    """All of one class. Where several classes fit, the order is D5, D3, D1, D4, D2."""
    request, status = exchange.request, exchange.response.status
    matched = contract.match(request.method, request.target)
    if matched is None:
        return ()
    operation = matched[0]

    def violations(
        drift_class: DriftClass, mismatches: list[Mismatch], cause: str = ""
    ) -> tuple[Violation, ...]:
        return tuple(
            Violation(
                drift_class=drift_class,
                operation=operation.key,
                cause=cause or f"{mismatch.location} {mismatch.rule}",
                **mismatch._asdict(),
            )
            for mismatch in dict.fromkeys(mismatches)
        )

    if status is None:
        silence = Mismatch(STATUS, NO_ANSWER, operation.pointer, exchange.response.failure)
        return violations("D1", [silence])
    forbidden = _forbidden(contract, operation.key, request)
    barred = _barred(contract, operation, request, expectation)
    if status == 404 and _may_miss(operation, request, forbidden, expectation):
        return ()
    if mismatches := _auth_mismatches(operation, status, barred, expectation):
        return violations("D5", mismatches)
    if forbidden and _succeeds(operation, status, (400, 422)):
        first = {mismatch.location: mismatch for mismatch in reversed(forbidden)}.values()
        prefix = f"answered {status} to a forbidden request: "
        return violations("D3", [f._replace(message=prefix + f.message) for f in first])
    if mismatches := _status_mismatches(operation, status, barred, forbidden, expectation):
        return violations("D1", mismatches, str(status))
    spec = operation.response_for(status)
    mismatches = response_mismatches(contract, spec, exchange) if spec else []
    if status < 400:
        return violations("D2", mismatches)
    if expectation.status is None:  # an extra field in an error fails only where Specmatic looks
        mismatches = [mismatch for mismatch in mismatches if mismatch.rule != UNDOCUMENTED_FIELD]
    prefix = f"in the {status}, "
    return violations(
        "D4", [f._replace(message=prefix + f.message) for f in mismatches], "error body"
    )


def is_served(status: int | None) -> bool:
    return status is not None and 200 <= status < 300


def is_proper_refusal(status: int | None, *, of_credentials: bool) -> bool:
    """Whether the status can be about the one thing that a probe broke."""
    if status is None or of_credentials:
        return status in AUTH_STATUSES
    return 400 <= status < 500 and status not in UNRELATED_STATUSES


def documents_refusal(operation: Operation) -> bool:
    return any(key.startswith("4") or key == "default" for key in operation.responses)


def _succeeds(operation: Operation, status: int, refusals: Sequence[int]) -> bool:
    """A redirect does where it is the only success, and the refusal has a status of its own."""
    successes = [key for key in operation.responses if key.startswith(("2", "3"))]
    refuses = any(key in operation.responses for key in (*map(str, refusals), "4XX"))
    return is_served(status) or (successes == [str(status)] and refuses)


@lru_cache(maxsize=2048)
def _forbidden(contract: Contract, operation: str, request: Request) -> tuple[Mismatch, ...]:
    """Every run of a task sends the same requests."""
    return tuple(request_mismatches(contract, contract.operations[operation], request))


def _barred(
    contract: Contract, operation: Operation, request: Request, expectation: Expectation
) -> str:
    """Why this caller may not use the operation; empty if it may."""
    if not operation.secured:
        return ""

    def shown(name: str) -> bool:
        scheme = contract.security_schemes.get(name)
        return (
            scheme is None
            or scheme.get("type") == "mutualTLS"
            or carries_credential(request, scheme)
        )

    ways = [way for way in operation.security if all(map(shown, way))]
    if not ways:
        return "missing credentials"
    is_owed = expectation.is_undocumented or operation.response_for(expectation.refusal)
    if expectation.credentials == "lesser" and is_owed:
        asked = ({scope for scopes in way.values() for scope in scopes} for way in ways)
        if all(scopes.issuperset(expectation.scopes) for scopes in asked):
            return "the credentials of a role that may not use it"
    return "wrong credentials" if expectation.credentials == "wrong" else ""


def _may_miss(
    operation: Operation, request: Request, forbidden: Sequence[Mismatch], expectation: Expectation
) -> bool:
    """A 404 that may be for a guessed id, or the router's own for a malformed one."""
    if expectation.status is not None or expectation.outcome is not None:
        return False
    names_something = "{" in operation.path or "?" in request.target or bool(request.body)
    return _in_path(forbidden) or (names_something and operation.response_for(404) is None)


def _in_path(mismatches: Sequence[Mismatch]) -> bool:
    return any(mismatch.location.startswith("path.") for mismatch in mismatches)


def _auth_mismatches(
    operation: Operation, status: int, barred: str, expectation: Expectation
) -> list[Mismatch]:
    documented = operation.response_for(status) is not None
    pointer = operation.security_pointer
    if barred and (status == 304 or _succeeds(operation, status, AUTH_STATUSES)):
        return [Mismatch(CREDENTIALS, "served", pointer, f"answered {status} to {barred}")]
    if barred and not documented:
        said = f"refused {barred} with {status}, which is not documented"
        return [
            Mismatch(STATUS, "undocumented-refusal", child(operation.pointer, "responses"), said)
        ]
    if not operation.secured and status in AUTH_STATUSES:
        # A documented 401 may be the operation's own answer, as a login's is to a bad password.
        known = expectation.outcome in ("served", "refused") or (
            expectation.status not in (None, *AUTH_STATUSES) and not expectation.any_refusal
        )
        if known or not documented:
            said = f"answered {status}, but the contract asks for no credentials"
            return [Mismatch(CREDENTIALS, "demanded", pointer, said)]
    return []


def _status_mismatches(
    operation: Operation,
    status: int,
    barred: str,
    forbidden: Sequence[Mismatch],
    expectation: Expectation,
) -> list[Mismatch]:
    """Every rule that the status breaks, since another contract may excuse only some."""
    broken = {}
    valid = not barred and not forbidden
    if operation.response_for(status) is None:
        broken["undocumented-status"] = f"is not among {', '.join(operation.responses)}"
    wanted = expectation.status
    if expectation.any_refusal and documents_refusal(operation):
        if not 400 <= status < 500:
            broken["wrong-status"] = "should be a refusal (4XX)"
    elif wanted and operation.response_for(wanted) and (valid or not is_served(wanted)):
        if status != wanted:
            broken["wrong-status"] = f"should be {wanted}"
    elif valid and status >= 500:
        broken["server-error"] = "was the answer to a valid request"
    elif valid and expectation.outcome == "served" and not is_served(status):
        broken["valid-refused"] = "was the answer to a valid request"
    elif not valid and expectation.outcome == "refused":
        of_form = bool(forbidden) and is_proper_refusal(status, of_credentials=False)
        if not of_form and not (barred and status in AUTH_STATUSES):
            what = barred or forbidden[0].message
            broken["unrelated-refusal"] = f"does not refuse the request for its fault ({what})"
    pointer = child(operation.pointer, "responses")
    return [
        Mismatch(STATUS, rule, pointer, f"status {status} {said}") for rule, said in broken.items()
    ]
