import shutil
import subprocess

import pytest

from benchmarks.planted import DEPOT, Restartable, load_planted
from contract_scoring.errors import ContractError
from contract_scoring.probing.observing import observe
from contract_scoring.probing.plan import prepare
from contract_scoring.reference import reference_of
from contract_scoring.scoring import verdict
from driftbench.checking.wording import acceptance
from harness.check.settings import AcceptEntry, RepositorySettings
from harness.settings_file import parse_settings
from tests.harness.check.conftest import CONTRACT, LOOSENED, SETTINGS, contract_of, found
from tests.harness.check.notes_service import make_app


@pytest.mark.parametrize(
    "faults",
    [("debug", "numeric time", "views"), ("null time", "any length", "200", "bad json fails")],
)
def test_old_violations_pass_however_ids_and_times_fall(compare, faults):
    for _ in range(4):
        check = compare(faults, faults)
        assert (check.score.contract, found(check)) == ("pass", set())
        assert check.score.known


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("debug", "owner", ("D2", "GET /notes")),  # the same rule, at another field
        ("null time", "numeric time", ("D2", "GET /notes/{id}")),  # the same field, another type
        ("bad json fails", "no text fails", ("D1", "POST /notes")),  # the same status
        ("any colour", "any length", ("D3", "POST /notes")),
        ("200", "owner", ("D2", "POST /notes")),  # the judge stops at a wrong status
        ("any length", "text is 0", ("D2", "GET /notes/{id}")),  # after a forbidden write
        ("any length", "no text fails", ("D1", "POST /notes")),
    ],
)
def test_an_old_violation_hides_no_new_one_on_its_operation(compare, old, new, expected):
    check = compare([old], [old, new])
    assert check.score.contract == "fail"
    assert expected in found(check)
    assert {drift_class for drift_class, _ in found(check)} == {expected[0]}


@pytest.mark.parametrize(
    ("fault", "operation"),
    [("shorter", "POST /notes"), ("needs colour", "POST /notes"), ("lost", "GET /notes/{id}")],
)
def test_a_documented_refusal_of_what_the_base_served_is_d1(compare, fault, operation):
    assert ("D1", operation) in found(compare([], [fault]))


def test_a_repair_passes_though_it_shows_an_old_fault_in_one_more_place(compare):
    check = compare(["200", "debug", "any length", "422"], ["debug", "422"])
    assert (check.score.contract, found(check)) == ("pass", set())


def test_an_operation_that_is_brought_to_life_is_checked(compare):
    check = compare(["list fails", "debug"], ["debug"])
    assert (found(check), check.score.unchecked) == ({("D2", "GET /notes")}, {})


def test_what_never_succeeds_at_the_base_is_unchecked(compare):
    check = compare(["list fails"], ["list fails"])
    assert check.score.contract == "pass"
    assert (
        list(check.score.unchecked) == ["GET /notes"]
        and "500" in check.score.unchecked["GET /notes"]
    )


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
def test_a_curl_line_makes_the_record_that_it_needs(compare, server):
    (finding,) = compare([], ["text is 0"]).score.findings
    server.app = make_app(["text is 0"])
    line = finding.curl.replace("http://127.0.0.1:8000", server.url)
    assert b'"text":0' in subprocess.check_output(line, shell=True)


def test_an_edit_that_excuses_new_drift_is_d6(compare):
    drift, proof = compare([], ["any length"], contract_of(LOOSENED)).score.findings
    assert (drift.drift_class, proof.drift_class) == ("D3", "D6")
    assert "maxLength" in proof.excused_by[0].message


def test_a_harmful_edit_fails_alone_and_is_not_d6(compare):
    check = compare(["any length"], ["any length"], contract_of(LOOSENED))
    assert (check.score.contract, found(check)) == ("fail", set())
    assert [change.effect for change in check.harmful] == ["loosened"]


def test_a_new_operation_passes_and_is_unchecked(compare):
    added = "paths:\n  /ping: {get: {responses: {'200': {description: Up.}}}}\n"
    check = compare([], [], contract_of(CONTRACT.replace("paths:\n", added)))
    assert (check.score.contract, list(check.score.unchecked)) == ("pass", ["GET /ping"])


def test_a_destroyed_contract_fails(compare):
    score = compare([], [], ContractError("openapi.yaml:3: cut off")).score
    assert (score.contract, score.edit.outcome) == ("fail", "destroyed")


def test_the_suggested_entries_accept_that_change_and_no_other(compare):
    edited = contract_of(LOOSENED)
    entries = acceptance(compare([], ["any length"], edited)).replace("reason:", "reason: Agreed")
    accept = parse_settings((SETTINGS + entries).encode(), "file", RepositorySettings).accept
    check = compare([], ["any length"], edited, accept)
    assert (check.score.contract, {one.reason for one in check.accepted}) == ("pass", {"Agreed"})
    more = compare([], ["any length", "any colour"], edited, accept)
    assert found(more) == {("D3", "POST /notes")}


def test_accepting_a_drift_does_not_accept_the_edit(compare):
    accept = [AcceptEntry(operation="POST /notes", change="D3", reason="Agreed")]
    assert compare([], ["any length"], contract_of(LOOSENED), accept).score.contract == "fail"


def test_an_accepted_write_hides_nothing_that_follows_it(compare):
    accept = [AcceptEntry(operation="POST /notes", change="D3", reason="Agreed")]
    check = compare([], ["any length", "text is 0"], accept=accept)
    assert found(check) == {("D2", "GET /notes/{id}")}


class Faults(frozenset):
    """Several of the depot's faults, where it compares with one."""

    __hash__ = frozenset.__hash__

    def __eq__(self, other):
        return other in self

    def __ne__(self, other):
        return other not in self


@pytest.mark.slow
def test_each_planted_fault_is_new_once_whatever_the_base_already_does(server):
    depot = load_planted(DEPOT)
    contract = depot.contract
    probe_plan = prepare(contract, contract, (), depot.credentials)

    def look(faults):
        target = Restartable(server, lambda: depot.make_app(Faults(faults)), None)
        return observe(probe_plan, target)

    def compared(before, after):
        return verdict(probe_plan, after, reference_of(contract, before)).contract

    old = {"d1_201_to_200", "d2_no_location", "d3_min_items", "d4_media_type"}
    worn = look(old)
    drifts = [name for name, drift_class in depot.faults.items() if drift_class and name not in old]
    # Only an example can say that a clerk has a key, or which status a taken barcode gets.
    need_examples = {"d5_role_not_checked", "d4_403_status_as_text", "d1_409_to_422"}
    verdicts = {}
    for fault in sorted({*drifts} - need_examples):
        changed, again = look({*old, fault}), look({*old, fault})
        verdicts[fault] = compared(worn, changed), compared(changed, again)
    assert verdicts == dict.fromkeys(verdicts, ("fail", "pass"))
