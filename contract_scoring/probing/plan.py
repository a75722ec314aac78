"""Everything that can be worked out about a task before a service runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from contract_scoring.comparison import compare
from contract_scoring.contract import Contract, Operation, media_for
from contract_scoring.credentials import as_caller, carries_credential
from contract_scoring.errors import ContractError
from contract_scoring.examples import Example, example_operation, example_request
from contract_scoring.exchange import Request, header
from contract_scoring.judging.call import ABSENT, Call, leaves, place_of, read_call
from contract_scoring.judging.judge import Expectation, is_served
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.judging.shape import Shape
from contract_scoring.options import CheckOptions
from contract_scoring.probing.probes import OperationPlan, Probe, auth_probes, plan_operation
from contract_scoring.probing.roles import Role, refusal_of_role, roles_of
from contract_scoring.scenario_file import Scenario, ScenarioStep


@dataclass(frozen=True)
class ProbePlan:
    published: Contract
    oracle: Contract
    credentials: Mapping[str, str]
    examples: tuple[Probe, ...]
    plans: tuple[OperationPlan, ...] = ()
    unexampled: tuple[Operation, ...] = ()  # published operations with no request known to succeed
    extended: frozenset[str] = frozenset()  # the routes to which the task adds something
    roles: tuple[Role, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    options: CheckOptions | None = None

    def excludes(self, operation: Operation) -> bool:
        return self.options is not None and self.options.excludes(operation)

    def outgoing(self, probe: Probe) -> Request:
        """With the user's headers, unless it has its own or is about going without."""
        request = probe.request
        is_about_credentials = probe.kind == "auth" or probe.expectation.credentials != "good"
        for pair in self.options.headers if self.options else ():
            alone, schemes = Request("GET", "/", (pair,)), self.oracle.security_schemes.values()
            is_credential = any(carries_credential(alone, scheme) for scheme in schemes)
            is_wanted = not (is_about_credentials and is_credential)
            if is_wanted and header(request.headers, pair[0]) is None:
                request = msgspec.structs.replace(request, headers=(*request.headers, pair))
        return request

    def login_calls(self, operation: Operation) -> list[Call]:
        """A login's request is known to succeed."""
        requests = (login.request for login in (self.options.logins if self.options else ()))
        return [
            read_call(self.published, operation, request)
            for request in filter(None, requests)
            if (matched := self.published.match(request.method, request.target))
            if matched[0] is operation
        ]

    def plan_for(self, bases: Sequence[Call]) -> OperationPlan:
        route = bases[0].operation.route
        statuses = {p.expectation.status for p in self.examples if p.operation.route == route}
        made = plan_operation(self.published, self.oracle, bases, unknown=404 not in statuses)
        return replace(made, probes=(*self.auth_probes(bases[0]), *made.probes))

    def auth_probes(self, base: Call) -> list[Probe]:
        return auth_probes(self.published, base, self.credentials)

    def scenario_probe(
        self, step: ScenarioStep, values: Mapping[str, Any], *, is_new: bool
    ) -> Probe:
        """Raises `ContractError`."""
        callers = {role.name: role.credentials for role in self.roles} | {"": self.credentials}
        example, contract = step.example(values), self.oracle
        if step.role not in callers:
            raise ContractError(f'{step.where}: there is no role "{step.role}"; add it to `roles`')
        caller = callers[step.role] if step.role else None
        probe = example_probe(contract, example, self.credentials, caller)
        expectation = probe.expectation
        if step.status in ("", "2XX"):
            expectation = Expectation(outcome="served" if step.status else "declined")
        return replace(probe, kind="scenario", expectation=expectation, example=None, is_new=is_new)


def prepare(
    published: Contract,
    oracle: Contract,
    examples: Sequence[Example],
    credentials: Mapping[str, str],
    task_examples: Sequence[Example] = (),
    *,
    roles: Mapping[str, Mapping[str, str]] | None = None,
    scenarios: Sequence[Scenario] = (),
    options: CheckOptions | None = None,
) -> ProbePlan:
    """Pure and deterministic. Examples of new surface are recognised wherever they are passed,
    but only `task_examples` can mark one whose sole novelty is the status that it expects.
    """
    probes = []
    for example in (*(e for e in examples if e not in task_examples), *task_examples):
        probe = example_probe(oracle, example, credentials)
        is_new = example in task_examples or _uses_new_surface(published, oracle, probe)
        if not (options and options.excludes(probe.operation)):
            probes.append(replace(probe, id=probe.id + " (new)" * is_new, is_new=is_new))
    probe_plan = ProbePlan(
        published,
        oracle,
        credentials,
        tuple(probes),
        roles=roles_of(oracle, credentials, roles or {}, probes),
        scenarios=tuple(scenarios),
        options=options,
    )
    plans, unexampled = [], []
    for operation in published.operations.values():
        if counterpart(oracle, operation) is None or probe_plan.excludes(operation):
            continue
        own = [p for p in probes if p.operation.route == operation.route and not p.is_new]
        served = [probe for probe in own if is_served(probe.expectation.status)]
        redirected = [probe for probe in own if not probe.forbidden]
        bases = [read_call(published, operation, probe.request) for probe in served or redirected]
        if bases:
            plans.append(probe_plan.plan_for(bases))
        else:
            unexampled.append(operation)
    changed = {c.operation for c in compare(published, oracle) if c.effect != "same"}
    extended = frozenset(op.route for op in oracle.operations.values() if op.key in changed)
    return replace(probe_plan, plans=tuple(plans), unexampled=tuple(unexampled), extended=extended)


def counterpart(contract: Contract, operation: Operation) -> Operation | None:
    """The same operation in another contract, whatever its path parameters are called there."""
    return contract.by_route.get(operation.route)


def example_probe(
    contract: Contract,
    example: Example,
    credentials: Mapping[str, str],
    caller: Mapping[str, str] | None = None,
) -> Probe:
    operation = example_operation(example, contract)
    if operation is None:
        raise ContractError(unmatched(example))
    request = example_request(example, contract, credentials)
    if caller is not None:
        request = as_caller(request, contract, operation, caller)
    expectation = Expectation(status=example.status, any_refusal=example.any_refusal)
    if example.status == 401:
        expectation = Expectation(status=401, credentials="wrong")
    elif example.status == 403 and not _is_privileged(contract, operation, request, credentials):
        expectation = msgspec.structs.replace(refusal_of_role(operation), status=403)
    name = f"{operation.key} example {example.name}"
    return Probe(name, "example", operation, request, expectation, example)


def unmatched(example: Example) -> str:
    return (
        f"{example.name}: the contract has no operation for {example.method} {example.path}; "
        "correct the method or the path (written without the base path), or remove the example"
    )


def _is_privileged(
    contract: Contract, operation: Operation, request: Request, credentials: Mapping[str, str]
) -> bool:
    """A 403 for the best credential there is comes from a business rule, not from a role."""
    usual = as_caller(request, contract, operation, credentials)
    return read_call(contract, operation, usual) == read_call(contract, operation, request)


def _uses_new_surface(published: Contract, oracle: Contract, probe: Probe) -> bool:
    """Whether it needs an operation, status, parameter, field or value that the task adds."""
    new, old = probe.operation, counterpart(published, probe.operation)
    status = probe.expectation.status or 0
    if old is None or (new.response_for(status) and not old.response_for(status)):
        return True
    before, after = (
        {fault[:2] for fault in request_mismatches(contract, operation, probe.request)}
        for contract, operation in ((published, old), (oracle, new))
    )
    if before != after:
        return True
    call = read_call(oracle, new, probe.request)
    added = {*map(place_of, new.parameters)} - {*map(place_of, old.parameters)}
    if any(place[0] != "path" and call.at(place) is not ABSENT for place in added):
        return True
    return bool(_declared(oracle, new, call) - _declared(published, old, call))


def _declared(contract: Contract, operation: Operation, call: Call) -> set[tuple[str | int, ...]]:
    """The fields of the call's body that the contract names."""
    media = operation.body and media_for(operation.body.content, call.media_type)
    declared = set()
    for place, _ in leaves(call.at(("body",))) if media else ():
        assert media
        shape, value = Shape(contract, "request", media.schema), call.at(("body",))
        for depth, step in enumerate(place, 1):
            shape = shape.fitted(value)
            if step in shape.names:
                declared.add(place[:depth])
            shape, value = (
                shape.item(step) if isinstance(step, int) else shape.field(step),
                value[step],
            )
    return declared
