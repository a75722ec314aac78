"""Tests a change against the contract, with a trusted version as the reference."""

from dataclasses import dataclass

from msgspec.structs import replace

from contract_scoring.reference import Reference, after_change
from contract_scoring.target import ScoringError
from contract_scoring.verdict import Score
from harness.evaluation.blame import confirmed, with_half_the_time
from harness.evaluation.criteria import Criteria, UntrustedVersion, Version
from harness.evaluation.seed_edits import on_restored_seed, with_seed_restored
from harness.steps.kinds import (
    CheckContract,
    ContractInputs,
    EditedContract,
    RecordReference,
    RunGate,
)
from harness.steps.runner import StepRunner


@dataclass(frozen=True)
class ContractTester:
    steps: StepRunner
    criteria: Criteria

    def score(self, version: Version, edited: EditedContract | None = None) -> Score:
        return self._run(self.step(version, edited), self.criteria.trusted, self.criteria.inputs)

    def step(self, version: Version, edited: EditedContract | None) -> CheckContract:
        criteria = self.criteria
        return CheckContract(
            environment=version.environment,
            files=dict(criteria.with_pristine_tests(version).files),
            inputs=criteria.inputs,
            reference=self._reference(version),
            edited=edited,
            accept=criteria.accept,
        )

    def gate(self, version: Version, contract: bytes) -> Score:
        """The published examples against `contract`. It draws on no oracle or solution."""
        base, published = self.criteria.base, self.criteria.inputs.as_published()
        step = RunGate(
            environment=version.environment,
            files=dict(self.criteria.with_pristine_tests(version).files),
            inputs=replace(published, published=contract, oracle=contract),
            reference=self.base_reference(),
        )
        return self._run(step, base, published)

    def audit_base(self) -> Score:
        """The base, with none of its own violations excused."""
        base, reference = self.criteria.base, self.base_reference()
        inputs = self.criteria.inputs.as_published()
        answers = {name: replace(one, fingerprints=()) for name, one in reference.answers.items()}
        step = CheckContract(
            environment=base.environment,
            files=dict(base.files),
            inputs=inputs,
            reference=replace(reference, answers=answers, known=()),
        )
        return self._run(step, base, inputs)

    def base_reference(self) -> Reference:
        return self._record(self.criteria.base, self.criteria.inputs.as_published(), "the base")

    def _reference(self, version: Version) -> Reference:
        base, solution = self.base_reference(), self.criteria.solution
        if solution is None:
            return base
        correct = self._record(solution, self.criteria.inputs, "the reference")
        # Only the solution itself may be blamed for the solution's violations.
        if version != solution and (own := {*correct.known} - base.fingerprints):
            self.steps.forget(_recording(solution, self.criteria.inputs))  # it may have stumbled
            lines = (f"{f.drift_class} {f.operation}: {f.location} {f.rule}" for f in sorted(own))
            raise UntrustedVersion("the reference breaks the contract", "\n".join(lines))
        return after_change(base, correct)

    def _record(self, version: Version, inputs: ContractInputs, title: str) -> Reference:
        step = _recording(version, inputs)
        reference = self.steps.once(step)
        if reference.down:
            raise UntrustedVersion(f"{title} does not start", reference.down)
        if reference.timed_out:
            # A request that always hangs is a violation like any other, but a busy machine would
            # leave so little on record that any change would pass.
            again = self.steps.uncached(step, alone=True)
            if again.timed_out != reference.timed_out or again.cut_short:
                raise ScoringError(f"{title} timed out on {reference.timed_out[0]}; run again")
        if not reference.succeeded:
            self.steps.forget(step)
            raise UntrustedVersion(f"no operation succeeds on {title}", "", reference.unchecked)
        return reference

    def _run(
        self, step: CheckContract | RunGate, trusted: Version, inputs: ContractInputs
    ) -> Score:
        def trusted_copes() -> bool:
            hurried = Version(with_half_the_time(trusted.environment), trusted.files)
            now = self.steps.uncached(_recording(hurried, inputs), alone=True)
            return not now.down and now.timed_out == step.reference.timed_out

        def scored(one: CheckContract | RunGate) -> Score:
            first = self.steps.run(one)
            return confirmed(first, trusted_copes, lambda: self.steps.uncached(one, alone=True))

        result = scored(step)
        restored = with_seed_restored(trusted.files, step.files, step.reference, result)
        if restored is None:
            return result
        return on_restored_seed(result, scored(replace(step, files=restored)))


def _recording(version: Version, inputs: ContractInputs) -> RecordReference:
    files = dict(version.files)
    return RecordReference(environment=version.environment, files=files, inputs=inputs)
