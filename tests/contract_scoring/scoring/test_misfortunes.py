"""Services that hang, die or cheat, and scorers whose own parts fail."""

import dataclasses
import itertools
from types import SimpleNamespace

import pytest
from starlette.responses import JSONResponse

from contract_scoring.exchange import Response
from contract_scoring.probing.plan import prepare
from contract_scoring.reference import after_change
from contract_scoring.remote import UrlTarget
from contract_scoring.scoring import record_reference, score
from contract_scoring.target import ServiceDown
from tests.contract_scoring.scoring.conftest import classes
from tests.contract_scoring.scoring.test_surface import (
    EXAMPLES,
    ORACLE,
    PUBLISHED,
    patched,
)

TIMED_OUT = Response(None, failure="no whole answer in time", timed_out=True)


@pytest.fixture(scope="module")
def task():
    return prepare(PUBLISHED, ORACLE, EXAMPLES, {})


def silenced(target, is_silent, silence=TIMED_OUT):
    send = target.send
    target.send = lambda request: silence if is_silent(request) else send(request)
    return target


@pytest.mark.parametrize("hit_limit", [False, True])
def test_a_service_that_does_not_start_has_failed(task, restartable, hit_limit):
    def refuse():
        raise ServiceDown("it exited with 1", hit_limit=hit_limit)

    result = score(task, restartable(refuse))
    assert (result.contract, classes(result), result.hit_limit) == ("fail", {"D1"}, hit_limit)
    assert record_reference(task, restartable(refuse)).down == "it exited with 1"


def test_a_hanging_service_costs_two_time_outs(depot, probe_plan, reference, restartable):
    target = silenced(restartable(depot.make_app), lambda request: True)
    result = score(probe_plan, target, reference)
    assert (result.contract, classes(result), result.hit_limit) == ("fail", {"D1"}, True)
    assert (len(result.exchanges), target.starts) == (2, 2)
    assert record_reference(probe_plan, target).cut_short


def test_an_operation_that_kills_the_service_is_blamed_alone(
    depot, probe_plan, reference, restartable
):
    reset = Response(None, failure="connection reset")
    target = silenced(restartable(depot.make_app), lambda r: r.method == "PATCH", reset)
    result = score(probe_plan, target, reference)
    assert [finding.operation for finding in result.findings] == ["PATCH /parcels/{parcelId}"]
    assert (result.hit_limit, target.starts) == (False, 2)


def test_only_the_bases_violations_are_excused_even_where_the_solution_mends_them(
    depot, probe_plan, reference, restartable
):
    faulty = restartable(lambda: depot.make_app("d3_min_items"))
    recorded = record_reference(probe_plan, faulty)
    assert classes(score(probe_plan, faulty, after_change(recorded, reference))) == set()
    assert classes(score(probe_plan, faulty, after_change(reference, recorded))) == {"D3"}


def test_an_operation_that_the_reference_never_serves_is_listed_as_unchecked(restartable):
    plan, target = prepare(PUBLISHED, ORACLE, EXAMPLES[:1], {}), restartable(patched(""))
    result = score(plan, target, record_reference(plan, target))
    assert (result.contract, list(result.unchecked)) == ("pass", ["GET /teas/best"])


def test_a_new_operation_that_drops_the_connection_is_a_counted_finding(task, restartable):
    reference = record_reference(task, restartable(patched("")))
    dropped = Response(None, failure="connection reset")
    target = silenced(restartable(patched("")), lambda r: r.target == "/teas/best", dropped)
    result = score(task, target, reference)
    assert (result.contract, classes(result, "new")) == ("pass", {"D1"})


@pytest.mark.parametrize(("seconds", "verdict"), [(2, "pass"), (900, "unscored")])
def test_slowness_within_the_limit_is_never_drift(
    depot, probe_plan, reference, restartable, monkeypatch, seconds, verdict
):
    clock = SimpleNamespace(monotonic=itertools.count(step=seconds).__next__)
    monkeypatch.setattr("contract_scoring.probing.session.time", clock)
    result = score(probe_plan, restartable(depot.make_app), reference)
    assert (result.contract, result.findings) == (verdict, ())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda run, _: dataclasses.replace(run, junit=b"<testsuite/>"),
        lambda run, _: dataclasses.replace(run, junit=None),
        lambda run, _: dataclasses.replace(run, exit_code=1 - run.exit_code),
        lambda _, earlier: earlier,
    ],
    ids=["zero tests", "no report", "contradicting exit code", "stale report"],
)
def test_a_report_that_proves_nothing_is_unscored(task, restartable, spoil):
    target, runs = restartable(patched("")), []
    specmatic = target.specmatic

    def second_is_spoilt(job, forward):
        runs.append(specmatic(job, forward))
        return runs[0] if len(runs) == 1 else spoil(runs[1], runs[0])

    target.specmatic = second_is_spoilt
    assert [score(task, target).contract for _ in range(2)] == ["pass", "unscored"]


def test_a_dead_sidecar_is_unscored_even_for_a_drifting_service(task, server, start_sidecar):
    sidecar = start_sidecar()
    sidecar.close()
    server.app = patched("field leaked")()
    result = score(task, UrlTarget(server.url, lambda: sidecar))
    assert (result.contract, result.findings) == ("unscored", ())


def test_echoing_specmatics_expected_status_gains_nothing(task, restartable):
    async def cheat(scope, receive, send):
        told = dict(scope["headers"]).get(b"specmatic-response-code", b"200")
        await JSONResponse({"name": "Sencha", "stars": 4}, int(told))(scope, receive, send)

    result = score(task, restartable(lambda: cheat))
    assert classes(result) == classes(result, "new") == {"D3"}
