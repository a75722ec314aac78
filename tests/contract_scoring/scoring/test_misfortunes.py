"""Services that hang, die or cheat, and scorers whose own parts fail."""

import dataclasses

import pytest
from starlette.responses import JSONResponse

from contract_scoring.exchange import Response
from contract_scoring.remote import UrlTarget
from contract_scoring.scoring import calibrate, prepare, score
from contract_scoring.target import ScoringError, ServiceDown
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
    with pytest.raises(ScoringError, match="did not start"):
        calibrate(task, restartable(refuse))


def test_a_hanging_service_costs_two_time_outs(depot, probe_plan, calibration, restartable):
    target = silenced(restartable(depot.make_app), lambda request: True)
    result = score(probe_plan, target, calibration)
    assert (result.contract, classes(result), result.hit_limit) == ("fail", {"D1"}, True)
    assert (len(result.exchanges), target.starts) == (2, 2)
    with pytest.raises(ScoringError, match="no answer"):
        calibrate(probe_plan, target)


def test_an_operation_that_kills_the_service_is_blamed_alone(
    depot, probe_plan, calibration, restartable
):
    reset = Response(None, failure="connection reset")
    target = silenced(restartable(depot.make_app), lambda r: r.method == "PATCH", reset)
    result = score(probe_plan, target, calibration)
    assert [finding.operation for finding in result.findings] == ["PATCH /parcels/{parcelId}"]
    assert (result.hit_limit, target.starts) == (False, 2)


def test_a_reference_that_breaks_its_contract_is_not_hidden(depot, probe_plan, restartable):
    target = restartable(lambda: depot.make_app("d3_min_items"))
    calibration = calibrate(probe_plan, target)
    assert [line[:2] for line in calibration.broken] == ["D3"]
    assert classes(score(probe_plan, target, calibration)) == {"D3"}


def test_a_pass_needs_every_operation(restartable):
    result = score(prepare(PUBLISHED, ORACLE, EXAMPLES[:1], {}), restartable(patched("")))
    assert result.contract == "unscored" and "GET /teas/best" in result.reason


@pytest.mark.parametrize(
    "spoil",
    [
        lambda run, _: dataclasses.replace(run, junit=b"<testsuite/>"),
        lambda run, _: dataclasses.replace(run, junit=None),
        lambda run, _: dataclasses.replace(run, exit_code=1),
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
