"""Runs pytest on the given files, and reports the test ids on descriptor 3 once it has finished."""

import json
import os
import sys
from collections.abc import Generator
from traceback import TracebackException

import pytest

WORKSPACE = os.getcwd()
OPTIONS = [
    "-qq",  # leaves out the timing
    "-rs",
    "--tb=short",
    "--color=no",
    "--disable-warnings",
    "--rootdir=.",
    "--confcutdir=.",
    "--import-mode=append",
    "--continue-on-collection-errors",
    "-pno:cacheprovider",
]


def keep_own_frames(error: TracebackException) -> TracebackException:
    """A request that fails passes through some forty frames of the framework."""
    error.stack[:] = [frame for frame in error.stack if frame.filename.startswith(WORKSPACE)]
    for inner in (error.__cause__, error.__context__, *(error.exceptions or ())):
        if inner:
            keep_own_frames(inner)
    return error


class Recorder:
    def __init__(self) -> None:
        self.results: dict[str, list[str]] = {"passed": [], "not_passed": []}
        self.phases: list[pytest.TestReport] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self) -> None:
        # Last on the path, and after plugins were sought: no file of the workspace can stand in
        # for the runner or a library.
        sys.path.append(WORKSPACE)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.failed and call.excinfo:
            error = keep_own_frames(TracebackException.from_exception(call.excinfo.value))
            if error.stack:
                report.longrepr = "".join(error.format()).rstrip()
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.phases.append(report)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        phases, self.phases = self.phases, []
        ran = any(phase.when == "call" for phase in phases)
        passed = ran and all(phase.passed for phase in phases)
        self.results["passed" if passed else "not_passed"].append(nodeid)


def main() -> None:
    with os.fdopen(os.dup(3), "w") as report:
        os.close(3)
        recorder = Recorder()
        status = pytest.main([*OPTIONS, *sys.argv[1:]], plugins=[recorder])
        print(json.dumps(recorder.results), file=report)
    sys.stdout.flush()
    os._exit(status)  # a thread that the code left running must not hold the result back


if __name__ == "__main__":
    main()
