import json
import os
from pathlib import Path

import msgspec
import pytest

from benchmarks.planted import DEPOT, load_planted
from contract_scoring.probing.plan import prepare
from contract_scoring.reference import Reference
from contract_scoring.scoring import SCORER_VERSION, record_reference, score
from contract_scoring.verdict import Score
from journal.records import digest
from tests.contract_scoring.scoring.conftest import classes

# One of each class, and those whose side effects are the hardest to contain.
QUICK = ("d1_stricter_length", "d2_nested_extra_field", "d3_stored_too_long", "d4_422_renamed")
QUICK += ("d5_create_left_open", "d5_delete_left_open")
FAULTS = [
    pytest.param(fault["id"], marks=[] if fault["id"] in QUICK else [pytest.mark.slow])
    for fault in json.loads((DEPOT / "faults.json").read_text())
]
PINS = Path(__file__).with_name("pinned_findings.json")


def outcome(result):
    return result.contract, classes(result)


def wanted(kind):
    return ("fail", {kind}) if kind else ("pass", set())


def test_a_conforming_service_passes_on_one_start_with_everything_exercised(
    depot, probe_plan, reference, restartable
):
    target = restartable(depot.make_app)
    stored = msgspec.json.decode(msgspec.json.encode(reference), type=Reference)
    result = score(probe_plan, target, stored)
    assert (result.contract, result.findings, result.hit_limit) == ("pass", (), False)
    assert (target.starts, reference.known) == (1, ())
    assert result.coverage.missed_operations == result.coverage.missed_statuses == ()
    assert msgspec.json.decode(msgspec.json.encode(result), type=Score) == result


@pytest.mark.parametrize("with_examples", [True, False])
def test_business_rules_are_listed_as_doubts_not_as_findings(depot, live, with_examples):
    examples = depot.examples if with_examples else ()
    probe_plan = prepare(depot.contract, depot.contract, examples, depot.credentials)
    app = depot.make_app("")
    result = score(probe_plan, live(app))
    assert (result.contract, result.coverage.missed_operations) == ("pass", ())
    doubt = "POST /parcels body.items[].grams at maximum: answered 422"
    assert doubt in result.coverage.missed_constraints


def test_a_check_without_examples_deletes_only_its_own_and_can_be_repeated(depot, live):
    probe_plan = prepare(depot.contract, depot.contract, (), depot.credentials)
    app = depot.make_app("")
    for _ in range(2):
        result = score(probe_plan, live(app))
        assert (result.contract, result.coverage.missed_operations) == ("pass", ())
    store = app.routes[0].endpoint.__self__
    assert store.parcels == depot.make_app("").routes[0].endpoint.__self__.parcels


@pytest.fixture(scope="module", params=FAULTS)
def scored(request, depot, probe_plan, reference, restartable, live):
    """A fault, its scores with a reference and as a live service, and the starts of the first."""
    fault = request.param
    target = restartable(lambda: depot.make_app(fault))
    results = score(probe_plan, target, reference), score(probe_plan, live(depot.make_app(fault)))
    return fault, results, target.starts


def test_each_fault_is_found_in_its_class_alone(scored, depot):
    fault, results, starts = scored
    assert list(map(outcome, results)) == [wanted(depot.faults[fault])] * 2
    assert starts <= 3


def test_each_faults_findings_are_pinned_to_the_scorers_version(scored):
    fault, results, _ = scored
    found = [
        sorted((f.drift_class, f.operation, f.surface, f.rule, f.pointer) for f in result.findings)
        for result in results
    ]
    pins = json.loads(PINS.read_text()).get(SCORER_VERSION, {})
    if os.environ.get("PIN_FINDINGS"):
        pins[fault] = digest(found)
        PINS.write_text(json.dumps({SCORER_VERSION: pins}, indent=2, sort_keys=True) + "\n")
    assert pins.get(fault) == digest(found), (
        f"these are not the findings pinned for scorer {SCORER_VERSION}. If that version has been "
        f"released, raise SCORER_VERSION. Then run `make pin-findings`. Found: {found}"
    )


def test_one_cause_is_one_finding_for_each_operation(depot, probe_plan, live):
    findings = score(probe_plan, live(depot.make_app("d4_422_renamed"))).findings
    assert len({finding.operation for finding in findings}) == len(findings) == 7
    assert max(finding.count for finding in findings) > 20


@pytest.mark.slow
def test_each_outside_fault_is_found_in_its_class_alone(outside_data, restartable, live):
    planted = load_planted(outside_data / "planted-faults")
    probe_plan = prepare(planted.contract, planted.contract, planted.examples, planted.credentials)
    bare = prepare(planted.contract, planted.contract, (), planted.credentials)
    reference = record_reference(probe_plan, restartable(planted.make_app))
    for fault, kind in {"": None, **planted.faults}.items():
        target = restartable(lambda fault=fault: planted.make_app(fault))
        assert outcome(score(probe_plan, target, reference)) == wanted(kind), fault
        assert outcome(score(probe_plan, live(planted.make_app(fault)))) == wanted(kind), fault
        if kind is None:
            assert outcome(score(bare, live(planted.make_app(fault)))) == wanted(None), fault


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["d5_any_key"])
def test_twenty_repeats_give_the_same_score(fault, depot, probe_plan, reference, restartable):
    def without_clock(result):  # the answers carry a Date header
        findings = [msgspec.structs.replace(found, exchange=None) for found in result.findings]
        requests = [exchange.request for exchange in result.exchanges]
        return msgspec.json.encode([result.contract, findings, result.coverage, requests])

    target = restartable(lambda: depot.make_app(fault))
    assert len({without_clock(score(probe_plan, target, reference)) for _ in range(20)}) == 1
