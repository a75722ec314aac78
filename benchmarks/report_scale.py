"""Times `driftbench report` in every format on an invented journal of 100,000 runs.

Run with `python -m benchmarks.report_scale`. Exits 1 if a format takes 10 s or 500 MB.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.made_up_results import made_up_records, write_results
from journal.records import ContractRecord
from scaffold.conditions import GATED, THREE_WAY

MODELS, TASKS, SEEDS = 10, 100, 25  # by four conditions
MOST_SECONDS, MOST_MEGABYTES = 10, 500
FORMATS = ("table", "json", "csv", "md", "svg", "html")
# A process's peak starts at its parent's size, so a small parent stands in between.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(folder: Path, output: Path) -> Cost:
    """The whole command in a process of its own, start-up included."""
    program = Path(sys.executable).with_name("driftbench")
    start = time.perf_counter()
    said = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, program, "report", folder, "--output", output],
        capture_output=True,
        check=True,
    )
    cpu_seconds, peak = map(float, said.stdout.split())
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, cpu_seconds, peak * unit / 1e6)


def _read_by_the_page(record: ContractRecord) -> bool:
    """The page opens 1,000 runs, early seeds of broken ones first; the rest would fill a disk."""
    return record.tests_passed and record.contract == "fail" and record.seed < 3


def main() -> int:
    missed = False
    with TemporaryDirectory() as scratch:
        records = made_up_records(MODELS, TASKS, SEEDS, (*THREE_WAY, GATED.name))
        folder = write_results(Path(scratch, "results"), records, _read_by_the_page)
        for form in FORMATS:
            output = Path(scratch, f"report.{form}")
            cost = measure(folder, output)
            missed |= cost.seconds >= MOST_SECONDS or cost.megabytes >= MOST_MEGABYTES
            print(
                f"{form:6}{cost.seconds:5.1f} s ({cost.cpu_seconds:.1f} s of CPU), "
                f"{cost.megabytes:.0f} MB at peak, {output.stat().st_size / 1e6:.1f} MB written"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
