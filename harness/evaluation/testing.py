"""Runs a change's tests. It passes only if every test of the trusted version is reported passed."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from harness.evaluation.blame import confirmed, with_half_the_time
from harness.evaluation.criteria import Criteria, UntrustedVersion, Version
from harness.files import with_changes
from harness.sandbox.protocol import TestRun
from harness.steps.kinds import RunTests
from harness.steps.runner import StepRunner
from journal.records import digest


@dataclass(frozen=True)
class TestVerdict:
    passed: bool
    output: str
    hit_limit: bool = False


@dataclass(frozen=True)
class Tester:
    steps: StepRunner
    criteria: Criteria
    _baselines: dict[str, TestVerdict] = field(default_factory=dict)  # by the files' digest

    def baseline(self, version: Version) -> TestVerdict:
        expected, key = self.baseline_ids(), digest(version.files)
        if key not in self._baselines:
            run = self._run(self.baseline_step(version), self.baseline_step(self.criteria.base))
            self._baselines[key] = _verdict(run, expected)
        return self._baselines[key]

    def acceptance(self, version: Version) -> TestVerdict:
        expected = self.acceptance_ids()
        trusted = self.acceptance_step(self.criteria.trusted)
        return _verdict(self._run(self.acceptance_step(version), trusted), expected)

    def known_baseline(self, version: Version) -> TestVerdict | None:
        return self._baselines.get(digest(version.files))

    def baseline_ids(self) -> frozenset[str]:
        step = self.baseline_step(self.criteria.base)
        return self._ids(step, "the baseline tests", "before any change")

    def acceptance_ids(self) -> frozenset[str]:
        step = self.acceptance_step(self.criteria.trusted)
        return self._ids(step, "the acceptance tests", "on the reference", self.baseline_ids())

    def baseline_step(self, version: Version) -> RunTests:
        files = dict(self.criteria.with_pristine_tests(version).files)
        tests = self.criteria.baseline_tests
        return RunTests(environment=version.environment, files=files, tests=tests)

    def acceptance_step(self, version: Version) -> RunTests:
        step = self.baseline_step(version)
        files = with_changes(step.files, self.criteria.acceptance_files)
        return replace(step, files=files, tests=self.criteria.acceptance_tests)

    def _run(self, step: RunTests, trusted: RunTests) -> TestRun:
        hurried = replace(trusted, environment=with_half_the_time(trusted.environment))
        return confirmed(
            self.steps.run(step),
            lambda: not self.steps.uncached(hurried, alone=True).hit_limit,
            lambda: self.steps.uncached(step, alone=True),
        )

    def _ids(
        self, step: RunTests, tests: str, when: str, known: frozenset[str] = frozenset()
    ) -> frozenset[str]:
        run = self.steps.once(step)
        ids = frozenset(run.passed) - known
        repeated = [name for name, count in Counter(run.passed).items() if count > 1]
        if repeated:
            raise UntrustedVersion(f'{tests} use the id "{repeated[0]}" twice')
        if run.not_passed or run.hit_limit or not ids:
            self.steps.forget(step)
            raise UntrustedVersion(f"{tests} do not all pass {when}", run.output)
        return ids


def _verdict(run: TestRun, expected: frozenset[str]) -> TestVerdict:
    if run.passes(expected):
        return TestVerdict(True, run.output)
    missing = expected.difference(run.passed).difference(run.not_passed)
    silent = f"\n{len(missing)} of {len(expected)} tests gave no result." if missing else ""
    return TestVerdict(False, run.output + silent, run.hit_limit)
