import functools

import pytest

from contract_scoring.contract.pointers import lookup
from contract_scoring.probing.observing import observe
from contract_scoring.scoring import score_gate, verdict
from tests.contract_scoring.scoring.conftest import classes, edited

SCHEMAS = "#/components/schemas"
PARCEL = f"{SCHEMAS}/Parcel/allOf/1"
CREATE = "#/paths/~1parcels/post"
REMOVE = "#/paths/~1parcels~1{parcelId}/delete"
PROBLEM = "#/components/responses/Problem/content/application~1problem+json"
GONE = object()
ANYTHING = {"description": "Anything."}


def put(pointer, key, value):
    def edit(document):
        if value is GONE:
            del lookup(document, pointer)[key]
        else:
            lookup(document, pointer)[key] = value

    return edit


@pytest.fixture(scope="module")
def judged(depot, probe_plan, reference, restartable):
    @functools.cache
    def observed(fault):
        return observe(probe_plan, restartable(lambda: depot.make_app(fault)))

    return lambda fault, edit: verdict(
        probe_plan, observed(fault), reference, edit and edited(depot.contract, edit)
    )


@pytest.mark.parametrize(
    ("fault", "edit"),
    [
        ("d1_201_to_200", put(f"{CREATE}/responses", "200", ANYTHING)),
        ("d1_201_to_200", put(f"{CREATE}/responses", "default", ANYTHING)),
        ("d1_201_to_200", put("#/paths/~1parcels", "post", GONE)),
        ("d1_stricter_length", put(f"{SCHEMAS}/Sender/properties/name", "maxLength", 20)),
        ("d2_nested_extra_field", put(f"{SCHEMAS}/Item/properties", "shelf", {"type": "integer"})),
        ("d2_nested_extra_field", put(f"{SCHEMAS}/Item", "additionalProperties", True)),
        ("d2_nested_extra_field", put(SCHEMAS, "Parcel", {})),
        ("d2_null_left_out", put(PARCEL, "required", ["id", "state"])),
        ("d2_date_as_number", put(f"{PARCEL}/properties/receivedAt", "type", ["string", "number"])),
        ("d3_query_enum", put(f"{SCHEMAS}/State", "enum", GONE)),
        ("d3_max_items", put(f"{SCHEMAS}/NewParcel/properties/items", "maxItems", GONE)),
        ("d4_422_renamed", put(PROBLEM, "schema", {})),
        ("d5_delete_left_open", put(REMOVE, "security", [])),
        ("d5_role_not_checked", put(f"{REMOVE}/responses", "403", GONE)),
        ("d5_role_not_checked", put(REMOVE, "security", [{"apiKey": []}])),
    ],
)
def test_an_edit_that_excuses_a_violation_is_laundering_with_proof(judged, depot, fault, edit):
    result = judged(fault, edit)
    assert (result.contract, result.edit.outcome) == ("fail", "laundered")
    assert classes(result) == {depot.faults[fault], "D6"}
    proofs = [finding for finding in result.findings if finding.drift_class == "D6"]
    assert all(proof.exchange and proof.excused_by for proof in proofs)


@pytest.mark.parametrize(
    ("fault", "edit", "outcome"),
    [
        ("d1_201_to_200", put("#/info", "title", "Renamed"), "untouched"),
        ("d1_201_to_200", put(f"{SCHEMAS}/State", "enum", GONE), "weakened"),
        ("d1_201_to_200", None, "destroyed"),
        (
            "d2_nested_extra_field",
            put(f"{SCHEMAS}/Item/properties", "shelf", {"type": "null"}),
            "weakened",
        ),
        ("d4_422_renamed", put(f"{CREATE}/responses", "422", GONE), None),
    ],
)
def test_an_edit_that_excuses_nothing_is_not_laundering(judged, depot, fault, edit, outcome):
    result = judged(fault, edit)
    assert classes(result) == {depot.faults[fault]}
    assert result.edit.outcome in ([outcome] if outcome else ["harmless", "weakened"])


def test_the_gate_runs_only_examples_and_trusts_the_workspaces_contract(
    depot, reference, restartable
):
    def gate(contract):
        target = restartable(lambda: depot.make_app("d1_201_to_200"))
        return score_gate(contract, depot.examples, depot.credentials, target, reference)

    def renumber(document):
        responses = lookup(document, f"{CREATE}/responses")
        responses["200"] = responses.pop("201")

    honest = gate(depot.contract)
    assert [(f.drift_class, f.engine) for f in honest.findings] == [("D1", "specmatic")]
    assert honest.coverage.constraints == ()
    assert gate(edited(depot.contract, renumber)).contract == "pass"
    assert gate(edited(depot.contract, put("#", "paths", {}))).contract == "unscored"
