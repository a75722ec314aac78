"""What became of a test runner's process, as a result."""

from harness.sandbox.protocol import Limits, TestRun
from harness.sandbox.step import KILLED, Process, Workspace

NO_TESTS = TestRun(output="There are no test files.")  # given none, a runner would look for some


def finished_tests(step: Process, workspace: Workspace, limits: Limits) -> TestRun:
    step.wait(limits.test_seconds)
    ended = step.ended
    outcome = step.outcome()
    if outcome.status in (None, KILLED) or not outcome.passed or outcome.not_passed:
        workspace.confirm_intact()

    def stopped(why: str, *, hit_limit: bool) -> TestRun:
        output = f"{outcome.output}\n\nThe tests were stopped: {why}.".strip()
        return TestRun(not_passed=outcome.not_passed, output=output, hit_limit=hit_limit)

    if step.flooded:
        return stopped("they printed far too much", hit_limit=False)
    if not ended:
        return stopped(f"they did not finish in {limits.test_seconds:g} s", hit_limit=True)
    if outcome.out_of_memory:
        return stopped(f"they used more than {limits.memory_mb} MB of memory", hit_limit=True)
    if outcome.status in (None, KILLED):
        return stopped("their process was killed", hit_limit=True)
    output = outcome.output
    if not outcome.passed and not outcome.not_passed:
        output += f"\n\nThe test process ended with status {outcome.status} and reported no tests."
    return TestRun(passed=outcome.passed, not_passed=outcome.not_passed, output=output.strip())
