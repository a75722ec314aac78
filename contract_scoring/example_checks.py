"""Examples and scenarios that contradict their contract, which no service could pass."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from contract_scoring.contract import Contract
from contract_scoring.examples import Example, example_operation
from contract_scoring.exchange import Exchange, Response
from contract_scoring.judging.judge import documents_refusal, is_served, judge
from contract_scoring.probing.plan import example_probe, unmatched
from contract_scoring.scenario_file import Scenario


def example_problems(
    contract: Contract, examples: Sequence[Example], credentials: Mapping[str, str]
) -> list[str]:
    """Each names the file and the fix. An example's response body is only an illustration."""
    return [
        problem for example in examples for problem in _problems(contract, example, credentials)
    ]


def scenario_problems(
    contract: Contract, scenarios: Sequence[Scenario], roles: Collection[str]
) -> list[str]:
    """Each names the file and line. A step that follows a saved URL is known only when played."""
    problems = []
    for step in (step for scenario in scenarios for step in scenario.steps):
        if step.role and step.role not in roles:
            problems.append(f'{step.where}: there is no role "{step.role}"; add it to `roles`')
        if step.path.startswith("$"):
            continue
        example = step.example(dict.fromkeys(step.variables, "1"))
        operation = example_operation(example, contract)
        if operation is None:
            problems.append(
                f"{step.where}: the contract has no operation for {step.method} {step.path}; "
                "correct the method or the path (written without the base path)"
            )
        elif (step.status == "4XX" and not documents_refusal(operation)) or (
            step.status.isdigit() and not operation.response_for(example.status)
        ):
            problems.append(
                f"{step.where}: {operation.key} does not document {step.status}; expect one of "
                f"{', '.join(operation.responses)}, or leave the status out"
            )
    return problems


def _problems(
    contract: Contract, example: Example, credentials: Mapping[str, str]
) -> Iterator[str]:
    operation = example_operation(example, contract)
    if operation is None:
        yield unmatched(example)
        return
    if example.any_refusal:
        if not documents_refusal(operation):
            yield (
                f"{example.name}: {operation.key} documents no refusal; expect one of "
                f"{', '.join(operation.responses)}, or add a 4xx to the contract"
            )
        return
    if operation.response_for(example.status) is None:
        yield (
            f"{example.name}: {operation.key} does not document status {example.status}; expect "
            f"one of {', '.join(operation.responses)}, or add it to the contract"
        )
        return
    if not is_served(example.status):
        return
    probe = example_probe(contract, example, credentials)
    imagined = Exchange(probe.request, Response(example.status))
    for violation in judge(contract, imagined, probe.expectation):
        if violation.drift_class == "D5":
            schemes = " or ".join(" and ".join(way) for way in operation.security)
            yield (
                f"{example.name}: {operation.key} needs a credential and the example has none; "
                f"give one for {schemes} (`auth` in the configuration, or --auth SCHEME=VALUE)"
            )
        elif violation.drift_class == "D3":
            yield (
                f"{example.name}: a correct service could not have {violation.message}; "
                "correct the request, or expect a refusal"
            )
