"""What a solver is told between its attempts. It never draws on the oracle."""

from contract_scoring.errors import ContractError
from contract_scoring.examples import example_operation, parse_examples
from contract_scoring.target import ScoringError
from harness.evaluation.criteria import Version
from harness.evaluation.evaluator import Evaluator
from harness.sandbox.protocol import Files
from scaffold.conditions import Condition
from scaffold.prompt import Failure


def feedback(evaluator: Evaluator, condition: Condition, files: Files) -> Failure | None:
    """The baseline tests and then, where the condition has one, the gate."""
    version = Version(evaluator.criteria.trusted.environment, files)
    tests = evaluator.tests.baseline(version)
    if not tests.passed:
        return Failure("tests", tests.output)
    return _gate(evaluator, version) if condition.gated else None


def _gate(evaluator: Evaluator, version: Version) -> Failure | None:
    inputs = evaluator.criteria.inputs
    name, contract = inputs.name, version.files.get(inputs.name)
    if contract is None:
        return Failure("gate", f"{name} is missing.")
    try:
        theirs = inputs.parse(contract)
    except ContractError as error:
        return Failure("gate", str(error))
    if not any(example_operation(e, theirs) for e in parse_examples(dict(inputs.examples))):
        return Failure("gate", f"No test ran: {name} has none of the service's operations.")
    score = evaluator.contract.gate(version, contract)
    if score.contract == "unscored":
        raise ScoringError(f"the gate could not run: {score.reason}")
    lines = [f"FAILED {finding.operation}: {finding.message}" for finding in score.findings]
    return Failure("gate", "\n".join(lines)) if score.contract == "fail" else None
