"""Compares who may call an operation."""

from collections.abc import Iterator
from typing import Any

from contract_scoring.comparison.keywords import changed_keys
from contract_scoring.contract import Contract, Operation
from contract_scoring.verdict import Effect

_Demands = frozenset[tuple[str, str | None]]  # each scheme with None, and with each of its scopes
_ON_THE_WIRE = frozenset({"type", "scheme", "in", "name"})


def security_changes(
    base: Contract, old: Operation, revision: Contract, new: Operation
) -> Iterator[tuple[Effect, str, str]]:
    """Each as (effect, aspect, message)."""
    names = _base_names(base, revision)
    before, after = _demands(old, {}), _demands(new, names)
    message = f"changed from {_wording(base, old)} to {_wording(revision, new)}"
    if not all(any(needed <= held for needed in after) for held in before):
        yield "breaking", "credentials", message
    if not all(any(needed <= held for needed in before) for held in after):
        yield "loosened", "credentials", message
    for name in sorted({name for alternative in new.security for name in alternative}):
        ours = base.security_schemes.get(names.get(name, name))
        theirs = revision.security_schemes.get(name)
        if ours and theirs and _issuer_changed(ours, theirs):
            yield "unclassified", f"scheme {names[name]}", f"where {name} is obtained changed"


def _wire_form(scheme: dict[str, Any]) -> tuple[str, ...]:
    name = scheme.get("name", "")
    place = (scheme.get("in", ""), name.lower() if scheme.get("in") == "header" else name)
    details = {"apiKey": place, "http": (scheme.get("scheme", "").lower(),)}
    return (scheme["type"], *details.get(scheme["type"], ()))


def _base_names(base: Contract, revision: Contract) -> dict[str, str]:
    """What the base calls each scheme of the revision, so that a rename is no change."""
    ours = {name: _wire_form(scheme) for name, scheme in base.security_schemes.items()}
    gone = [name for name in ours if name not in revision.security_schemes]
    names = {}
    for name, scheme in revision.security_schemes.items():
        form = _wire_form(scheme)
        match = next((old for old in (name, *gone) if ours.get(old) == form), None)
        if match in gone:
            gone.remove(match)
        names[name] = match or f"{name} (new)"
    return names


def _demands(operation: Operation, names: dict[str, str]) -> list[_Demands]:
    return [
        frozenset(
            (names.get(name, name), scope)
            for name, scopes in alternative.items()
            for scope in (None, *scopes)
        )
        for alternative in operation.security or ({},)
    ]


def _issuer_changed(old: dict[str, Any], new: dict[str, Any]) -> bool:
    def addresses(scheme: dict[str, Any]) -> dict[str, Any]:
        flows = scheme.get("flows")
        return scheme | {
            f"{flow} {key}": value
            for flow, fields in (flows.items() if isinstance(flows, dict) else ())
            for key, value in (fields.items() if isinstance(fields, dict) else ())
            if key.endswith("Url")
        }

    known = _ON_THE_WIRE | {"flows", "bearerFormat"}
    return bool(changed_keys(addresses(old), addresses(new), known))


def _wording(contract: Contract, operation: Operation) -> str:
    def one(name: str, scopes: tuple[str, ...]) -> str:
        scheme = contract.security_schemes.get(name)
        form = " ".join(_wire_form(scheme)) if scheme else "undefined"
        return f"{name} ({'; '.join((form, *scopes))})"

    return " or ".join(
        " and ".join(one(*item) for item in alternative.items()) or "none"
        for alternative in operation.security or ({},)
    )
