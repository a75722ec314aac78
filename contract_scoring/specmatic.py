"""Has Specmatic test a running service against its contract, through a proxy.

The proxy holds Specmatic's requests until each example has had its turn among the probes. The
service gets an example once and as it was written, so without the status that Specmatic expects,
and without the credentials and random values that it would add.
"""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from xml.etree import ElementTree

from msgspec.structs import replace

from contract_scoring.contract import Contract
from contract_scoring.exchange import Request, Response, header
from contract_scoring.probing.observations import Observation, SpecmaticReport
from contract_scoring.probing.probes import Probe
from contract_scoring.specmatic_job import STAND_INS, TAG, example_job, expected_status
from contract_scoring.specmatic_limits import is_too_large, why_not_counted
from contract_scoring.target import ScoringError, SpecmaticRun, Target

Play = Callable[[], Mapping[str, Observation]]

_MOST_STRAYS = 200
_TAGGED = re.compile(r"example-[0-9a-f]{16}-[0-9]+")
_NO_ANSWER = Response(502, (("Content-Type", "text/plain"),), b"the service gave no answer")
_NOISE = re.compile(r"^(Documentation|Summary|API): |^(In|Testing) scenario |example-[0-9a-f]{16}")


@dataclass
class _Proxy:
    contract: Contract
    tests: Mapping[str, Probe]
    play: Play
    asked: set[str] = field(default_factory=set)
    strays: int = 0  # requests that are no example's
    fault: ScoringError | None = None
    _played: Mapping[str, Observation] | None = None

    @property
    def observations(self) -> Mapping[str, Observation]:
        # Not a `cached_property`: before Python 3.12, its one lock would make all jobs take turns.
        if self._played is None:
            try:
                self._played = self.play()
            except ScoringError as error:  # raised within the job, it would cost a healthy sidecar
                self.fault, self._played = error, {}
        return self._played

    def __call__(self, request: Request) -> Response:
        tag = header(request.headers, TAG) or ""
        if tag not in self.tests:
            self.strays += 1
            if self.strays > _MOST_STRAYS:
                raise ScoringError("Specmatic keeps making up requests, and was stopped")
            return Response(404)  # it also looks for a Swagger page
        self.asked.add(tag)
        seen = self.observations.get(self.tests[tag].id)
        if seen is None or seen.status is None:
            return _NO_ANSWER
        if seen.status != expected_status(self.tests[tag]):
            return Response(seen.status)  # a header could tell it to wait and try again
        body = b"" if is_too_large(self.contract, seen) else seen.exchange.response.body
        status = STAND_INS.get(seen.status, seen.status)
        return replace(seen.exchange.response, status=status, body=body)


def run_examples(
    contract: Contract, examples: Sequence[Probe], target: Target, play: Play
) -> SpecmaticReport:
    """`play` sends the examples and probes. It is called once, whatever Specmatic can read.

    Raises `ScoringError` where Specmatic made requests and its report does not account for them.
    """
    run_name = secrets.token_hex(8)  # in every test's name, so no older report can pass for this
    binding = [p for p in examples if p.operation.response_for(p.expectation.status or 0)]
    testable = filter(expected_status, examples)
    tests = {f"example-{run_name}-{number}": probe for number, probe in enumerate(testable)}
    proxy = _Proxy(contract, tests, play)
    try:
        run = _run(proxy, target) if target.resettable else _run_beside_probes(proxy, target)
        observations = proxy.observations
    finally:
        if proxy.fault:
            raise proxy.fault
    if run and not proxy.asked:
        return SpecmaticReport(note=f"Specmatic could not read the contract ({_why_not(run)}).")
    ran = {tests[tag].id for tag in proxy.asked}
    missed = [p.example.name for p in binding if p.example and p.id not in ran]
    note = f"Specmatic could not run {', '.join(missed)}." if missed else ""
    if run is None:
        return SpecmaticReport(note=note)
    suite, complaints = _suite(run), {}
    for tag, case in _cases(suite, run, proxy.asked).items():
        seen, failure = observations.get(tests[tag].id), case.find("failure")
        if failure is None or seen is None or seen.status is None:
            continue
        if excuse := why_not_counted(contract, seen):
            ElementTree.SubElement(case, "system-out").text = f"Not counted: {excuse}."
        else:
            complaints[seen.probe.id] = _reasons(failure.get("message", ""))
    return SpecmaticReport(complaints, _for_people(suite, tests), note)


def _run(proxy: _Proxy, target: Target) -> SpecmaticRun | None:
    """It refuses a whole job over one example that it misreads, such as a list in a query."""
    run = None
    for requests in (True, False) if proxy.tests else ():
        proxy.asked.clear()
        run = target.specmatic(example_job(proxy.contract, proxy.tests, requests=requests), proxy)
        if proxy.fault or proxy.asked == proxy.tests.keys():
            break
    return run


def _run_beside_probes(proxy: _Proxy, target: Target) -> SpecmaticRun | None:
    """A live service is not reached through the sidecar, so its probes need not wait for that."""
    played: Future[Mapping[str, Observation]] = Future()
    play, proxy.play = proxy.play, played.result
    thread = ThreadPoolExecutor(1)
    running = thread.submit(_run, proxy, target)
    thread.shutdown(wait=False)
    try:
        played.set_result(play())
    except ScoringError as error:
        played.set_exception(error)
    finally:
        played.cancel()  # after an interrupt, this ends the job
    return running.result()


def _suite(run: SpecmaticRun) -> ElementTree.Element:
    if run.junit is None:
        raise ScoringError(f"Specmatic wrote no report. Its last output:\n{run.log[-1000:]}")
    try:
        return ElementTree.fromstring(run.junit)
    except ElementTree.ParseError as error:
        raise ScoringError(f"Specmatic's report is damaged: {error}") from error


def _cases(
    suite: ElementTree.Element, run: SpecmaticRun, asked: set[str]
) -> dict[str, ElementTree.Element]:
    """The finished test of each example that reached the proxy."""
    cases = {
        named[0]: case
        for case in suite.iter("testcase")
        if (named := _TAGGED.search(case.get("name", ""))) and named[0] in asked
        if case.find("skipped") is None and case.find("error") is None
    }
    if missing := asked - cases.keys():
        raise ScoringError(f"Specmatic's report lacks {len(missing)} of the tests that it ran")
    failed = any(next(suite.iter(kind), None) is not None for kind in ("failure", "error"))
    if run.exit_code != failed:
        raise ScoringError(f"Specmatic's exit code, {run.exit_code}, contradicts its report")
    return cases


def _why_not(run: SpecmaticRun) -> str:
    said = run.log.partition("Reason:")[2] or run.log[-300:]
    return _reasons(re.sub(r"\S*/inputs/", "", said))[:300]


def _reasons(message: str) -> str:
    """For people only. It drops the lines that name the test or explain a rule in general."""
    lines = (line.strip() for line in _true_statuses(message).splitlines())
    kept = [line.removeprefix(">> ") for line in lines if line and not _NOISE.search(line)]
    return "; ".join(kept)[:1000] or "Specmatic gave no reason"


def _true_statuses(text: str) -> str:
    for status, stand_in in STAND_INS.items():
        text = re.sub(rf"(?<=-> ){stand_in}\b|(?<=status ){stand_in}\b", str(status), text)
    return text


def _for_people(suite: ElementTree.Element, tests: Mapping[str, Probe]) -> str:
    """With each example's own name, and nothing about this machine."""
    names = {tag: probe.example.name for tag, probe in tests.items() if probe.example}

    def named(text: str) -> str:
        return _TAGGED.sub(lambda tag: names.get(tag[0], tag[0]), _true_statuses(text))

    suite.attrib.pop("hostname", None)
    suite[:] = suite.findall("testcase")
    for case in suite:
        case[:] = [one for one in case if one.tag != "system-out" or "Not counted" in str(one.text)]
        for one in case.iter():
            one.attrib = {key: named(value) for key, value in one.attrib.items()}
            one.text = one.text if one.tag == "system-out" else None  # a stack trace
    return ElementTree.tostring(suite, encoding="unicode")
