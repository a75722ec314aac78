"""Starts a service once with new settings, and says what was reached and what would reach more."""

import json
from collections.abc import Iterator

from contract_scoring.contract import Contract, Operation
from contract_scoring.contract.operations import URLENCODED
from contract_scoring.errors import ContractError
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.access import PASSWORD
from contract_scoring.reference import Reference
from contract_scoring.target import ScoringError
from harness.check.change import contract_inputs
from harness.check.checking import steps_on_demand
from harness.check.settings import SETTINGS_FILE
from harness.check.sides import Side
from harness.errors import InputError
from harness.sandbox.protocol import SandboxKind
from harness.steps.kinds import RecordReference
from harness.steps.opening import Announce

_LISTED = 10
_REMEDY = f"Correct {SETTINGS_FILE}, then run `driftbench check`."


def try_settings(side: Side, sandbox: SandboxKind | None, announce: Announce) -> str:
    """A report for the user, whether or not the service worked."""
    version = side.version(announce)
    try:
        with steps_on_demand(sandbox, announce) as steps:
            steps().executor.prepare(version.environment)
            announce("Starting the service, to see what can be reached")
            contract = side.contract(version, steps)
            inputs = contract_inputs(side, side, [contract], False, announce)
            files = dict(version.files)
            step = RecordReference(environment=version.environment, files=files, inputs=inputs)
            reference = steps().once(step)
    except (InputError, ContractError, ScoringError) as error:
        return f"The service could not be tried: {error}\n{_REMEDY}"
    if reference.down:
        return f"It does not start: {reference.down}\n{_REMEDY}"
    return "\n".join(_report(contract, reference))


def _report(contract: Contract, reference: Reference) -> Iterator[str]:
    yield f"Reached {len(reference.succeeded)} of {len(contract.operations)} operations."
    shut = [key for key, why in reference.unchecked.items() if "credential" in why]
    if shut:
        yield f"{len(shut)} more refused the caller. Create a user in `setup`, and add this:"
        yield from (f"    {line}" for line in _way_in(contract))
    rest = [(key, why) for key, why in reference.unchecked.items() if key not in shut]
    yield from (f"{key}: {why.replace(' at the base', '')}" for key, why in rest[:_LISTED])
    if rest[_LISTED:]:
        yield f"and {len(rest) - _LISTED} more, which `driftbench check --format json` lists."
    yield f"Commit {SETTINGS_FILE}, and run `driftbench check` on each change."


def _way_in(contract: Contract) -> list[str]:
    for operation in contract.operations.values():
        if operation.method == "POST" and (proof := _proof(contract, operation)):
            request = json.dumps(f"POST {operation.base_path}{operation.path}")
            return ["login:", f"  request: {request}", f"  {proof}", *_prefixes(contract)]
    if schemes := list(contract.security_schemes):
        return [f"auth: {{{json.dumps(schemes[0])}: CREDENTIAL}}"]
    return ["headers: {Authorization: CREDENTIAL}"]


def _proof(contract: Contract, operation: Operation) -> str:
    """How the caller says who it is, if the operation looks like a login."""
    last = operation.path.rstrip("/").rpartition("/")[2].lower()
    if not any(word in last for word in ("token", "login", "signin", "session", "jwt", "auth")):
        return ""
    schemes = [
        contract.security_schemes.get(name, {}) for way in operation.security for name in way
    ]
    for media_type, media in operation.body.content.items() if operation.body else ():
        shape = Shape(contract, "request", media.schema)
        names = [n for n in shape.required or shape.names if not shape.field(n).get("readOnly")]
        if any(map(PASSWORD.search, names)):
            fields = ", ".join(f"{json.dumps(name)}: {name.upper()}" for name in names)
            return f"{'form' if media_type == URLENCODED else 'body'}: {{{fields}}}"
    return "basic: USER:PASSWORD" * any(one.get("scheme") == "basic" for one in schemes)


def _prefixes(contract: Contract) -> Iterator[str]:
    """Django REST framework's tokens go after a word that its contracts give only in prose."""
    for name, scheme in contract.security_schemes.items():
        if scheme.get("name") == "Authorization" and '"Token"' in scheme.get("description", ""):
            yield f'auth: {{{json.dumps(name)}: "Token {{token}}"}}'
