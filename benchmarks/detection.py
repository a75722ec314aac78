"""How many planted faults each scorer finds: `python -m benchmarks.detection [FOLDER]`.

Every scorer meets a freshly started service that keeps its writes. A rival is credited with a
fault if it reports a failure that it does not report on the clean service, whatever it calls it.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import psutil
from msgspec.structs import replace

from benchmarks.inline_examples import with_inline_examples
from benchmarks.planted import CLAIMS, Planted, Restartable, Server, load_planted, serving
from contract_scoring.credentials import place_credential
from contract_scoring.exchange import Request
from contract_scoring.probing.plan import prepare
from contract_scoring.remote import UrlTarget
from contract_scoring.scoring import record_reference, score
from contract_scoring.sidecar import Sidecar, start_local_sidecar
from contract_scoring.target import SpecmaticJob
from contract_scoring.verdict import Score
from harness.locations import cache_dir, shipped

CLASSES = ("D1", "D2", "D3", "D4", "D5")
Alarms = Counter[str]  # what a scorer reported, by a name that is the same from run to run


@dataclass(frozen=True)
class Bench:
    planted: Planted
    server: Server
    sidecar: Callable[[], Sidecar] | None = None

    def live(self, fault: str) -> UrlTarget:
        self.server.app = self.planted.make_app(fault)
        return UrlTarget(self.server.url, self.sidecar, seconds=60)

    def restartable(self, fault: str) -> Restartable:
        return Restartable(self.server, lambda: self.planted.make_app(fault), self.sidecar)


def driftbench(bench: Bench, *, examples: bool, matrix: bool) -> Callable[[str], Alarms]:
    planted = bench.planted
    given = planted.examples if examples else ()
    probe_plan = prepare(planted.contract, planted.contract, given, planted.credentials)
    reference = record_reference(probe_plan, bench.restartable("")) if matrix else None
    target = bench.restartable if matrix else bench.live
    return lambda fault: _classes(score(probe_plan, target(fault), reference))


def specmatic(bench: Bench, *, generative: bool) -> Callable[[str], Alarms]:
    """As its own documentation has it: the contract, the examples and the credential."""
    planted = bench.planted
    files = {"openapi.yaml": (planted.folder / "openapi.yaml").read_bytes()}
    for path in planted.folder.glob("examples/*.json"):
        # Partial, or it drops an example whose response leaves out a required header.
        partial = {"partial": json.loads(path.read_bytes())}
        files[f"examples/{path.name}"] = json.dumps(partial).encode()
    properties = {
        **planted.credentials,
        "SPECMATIC_GENERATIVE_TESTS": str(generative).lower(),
        "MAX_TEST_REQUEST_COMBINATIONS": "10",  # without a limit it takes minutes for each fault
    }
    job = SpecmaticJob(files, "openapi.yaml", "examples", ("--lenient",), tuple(properties.items()))

    def run(fault: str) -> Alarms:
        target, base = bench.live(fault), planted.contract.base_path
        report = target.specmatic(job, lambda r: target.send(replace(r, target=base + r.target)))
        cases = _cases(report.junit, report.log, least=len(planted.examples))
        # For an operation with no example it makes up ids, and fails or passes by chance.
        own = [case for case in cases if "example" in case.get("name", "")]
        return Counter(_test_name(case) for case in own if case.find("failure") is not None)

    return run


def schemathesis(bench: Bench, cases: int = 10) -> Callable[[str], Alarms]:
    """Seeded, with the examples and every check but those for undocumented methods."""
    planted = bench.planted
    authorised = Request("GET", "/")
    for name, value in planted.credentials.items():
        authorised = place_credential(authorised, planted.contract.security_schemes[name], value)
    document = with_inline_examples(planted.contract, planted.examples, planted.credentials)
    command = [
        *(str(Path(sys.executable).with_name("schemathesis")), "run"),
        *("openapi.json", "--seed=1", f"--max-examples={cases}", "--suppress-health-check=all"),
        f"--url={bench.server.url}{planted.contract.base_path}",
        *("--checks=all", "--exclude-checks=unsupported_method,allow_header_conformance"),
        *("--phases=examples,coverage,fuzzing,stateful", "--continue-on-failure", "--no-shrink"),
        *("--report=junit", "--report-junit-path=report.xml"),
        *(f"--header={name}: {value}" for name, value in authorised.headers),
    ]

    def run(fault: str) -> Alarms:
        bench.live(fault)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "openapi.json").write_text(json.dumps(document), encoding="utf-8")
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            report = Path(folder, "report.xml")
            cases = _cases(
                report.read_bytes() if report.exists() else None, done.stdout + done.stderr
            )
        return Counter(
            {
                f"{case.get('name')}: {title}"
                for case in cases
                for failure in case.iter("failure")
                for title in re.findall(r"(?m)^- (.+)$", failure.text or failure.get("message", ""))
            }
        )

    return run


SCORERS: dict[str, Callable[[Bench], Callable[[str], Alarms]]] = {
    "DriftBench, in the matrix": lambda bench: driftbench(bench, examples=True, matrix=True),
    "DriftBench, `check` with examples": lambda b: driftbench(b, examples=True, matrix=False),
    "DriftBench, `check` without": lambda bench: driftbench(bench, examples=False, matrix=False),
    "Specmatic, examples": lambda bench: specmatic(bench, generative=False),
    "Specmatic, examples and generative tests": lambda bench: specmatic(bench, generative=True),
    "Schemathesis": schemathesis,
}


def row(name: str, planted: Planted, run: Callable[[str], Alarms]) -> list[str]:
    clean, started = run(""), _cpu_seconds()
    alarms = {fault: run(fault).keys() - clean.keys() for fault in planted.faults}
    real = {fault: kind for fault, kind in planted.faults.items() if kind}
    found = Counter(kind for fault, kind in real.items() if alarms[fault])
    missed = [fault for fault in real if not alarms[fault]]
    print(f"{name} missed: {json.dumps(missed)}", file=sys.stderr, flush=True)
    in_class = sum(alarms[fault] == {kind} for fault, kind in real.items())
    return [
        name,
        *(str(found[kind]) for kind in CLASSES),
        str(found.total()),
        str(in_class) if name.startswith("DriftBench") else "no classes",
        str(clean.total() + sum(len(alarms[fault]) for fault in alarms.keys() - real.keys())),
        f"{(_cpu_seconds() - started) / len(alarms):.0f}",
    ]


def _cpu_seconds() -> float:
    """Of this process, which is the service too, and of all that it started."""
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return float(sum(sum(process.cpu_times()[:4]) for process in processes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CLAIMS, help="of planted faults")
    parser.add_argument("--only", default="", help="the scorers whose name has this in it")
    options = parser.parse_args()
    planted = load_planted(options.folder)
    totals = Counter(kind for kind in planted.faults.values() if kind)
    head = [f"{kind} of {totals[kind]}" for kind in CLASSES]
    head = ["Scorer", *head, f"Found of {totals.total()}", "In its class alone", "False alarms"]
    head.append("CPU seconds a check")
    print(f"| {' | '.join(head)} |\n{'|---' * len(head)}|", flush=True)
    driver = shipped("docker") / "sidecar" / "Driver.java"
    with serving() as server, closing(start_local_sidecar(driver, cache_dir())) as sidecar:
        for name, scorer in SCORERS.items():
            if options.only.lower() in name.lower():
                cells = row(name, planted, scorer(Bench(planted, server, lambda: sidecar)))
                print(f"| {' | '.join(cells)} |", flush=True)


def _classes(result: Score) -> Alarms:
    if result.contract == "unscored":
        raise SystemExit(f"could not score: {result.reason}")
    return Counter(finding.drift_class for finding in result.findings)


def _cases(junit: bytes | None, log: str, least: int = 1) -> list[ElementTree.Element]:
    cases = list(ElementTree.fromstring(junit).iter("testcase")) if junit else []
    if len(cases) < least:
        raise SystemExit(f"only {len(cases)} tests ran:\n{log[-2000:]}")
    return cases


def _test_name(case: ElementTree.Element) -> str:
    """Specmatic puts a random value in some names."""
    return re.sub(r"'[^']*\d[^']*'", "", case.get("name", ""))


if __name__ == "__main__":
    main()
