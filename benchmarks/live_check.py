"""`check --url` beside Schemathesis: `python -m benchmarks.live_check [FOLDER]`.

Each is its own command, run to its end on a freshly started service, and timed by the clock.
"""

import argparse
import json
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks.detection import Alarms, Bench, schemathesis
from benchmarks.pipelines import COMMAND, require
from benchmarks.planted import CLAIMS, Planted, load_planted, serving

SCHEMATHESIS_CASES = 100  # for each operation: its default


def check_url(bench: Bench) -> Callable[[str], Alarms]:
    planted = bench.planted
    command = [
        *(COMMAND, "check", "--url", bench.server.url, "--format", "json"),
        *("--spec", str(planted.folder / "openapi.yaml")),
        *("--examples", str(planted.folder / "examples")),
        *(f"--auth={scheme}={value}" for scheme, value in planted.credentials.items()),
    ]

    def run(fault: str) -> Alarms:
        bench.live(fault)
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        require(done.returncode in (0, 1), done.stderr)
        return Counter(finding["class"] for finding in json.loads(done.stdout)["findings"])

    return run


def timed(name: str, run: Callable[[str], Alarms], repeats: int) -> float:
    """The median on the clean service."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        run("")
        times.append(time.perf_counter() - began)
    print(f"{name}: {', '.join(f'{one:.1f}' for one in times)} s", flush=True)
    return statistics.median(times)


def count_faults(name: str, run: Callable[[str], Alarms], planted: Planted) -> None:
    clean, real = run(""), [fault for fault, kind in planted.faults.items() if kind]
    found = 0
    for fault in real:
        found += (is_found := bool(run(fault).keys() - clean.keys()))
        print(f"  {fault}: {'found' if is_found else 'missed'}", flush=True)
    print(f"{name}: {found} of {len(real)} faults; {clean.total()} alarms on the clean service")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CLAIMS, help="of planted faults")
    parser.add_argument("--cases", type=int, default=SCHEMATHESIS_CASES, help="Schemathesis's")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--faults", action="store_true", help="count faults, and time nothing")
    options = parser.parse_args()
    planted = load_planted(options.folder)
    with serving() as server:
        bench = Bench(planted, server)
        tools = {
            "check --url": check_url(bench),
            "Schemathesis": schemathesis(bench, options.cases),
        }
        if options.faults:
            for name, run in tools.items():
                count_faults(name, run, planted)
            return
        ours, theirs = (timed(name, run, options.repeats) for name, run in tools.items())
    print(f"check --url is {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
