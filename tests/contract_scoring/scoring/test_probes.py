import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contract_scoring.contract import load_contract
from contract_scoring.example_checks import example_problems
from contract_scoring.exchange import Exchange, Request, Response
from contract_scoring.judging.call import Call, read_call, write_call
from contract_scoring.judging.judge import Expectation, judge
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.probing.guesses import guesses
from contract_scoring.probing.plan import prepare
from contract_scoring.probing.resources import Resources
from contract_scoring.sidecar import require_sendable
from tests.contract_scoring.one_operation import TEXT, array, one_operation, parameter
from tests.contract_scoring.scoring.conftest import contract_of
from tests.contract_scoring.scoring.test_surface import example

JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


def probes_for(schema):
    body = {"type": "object", "required": ["x"], "properties": {"x": schema}}
    operation = {
        "requestBody": {"content": {"application/json": {"schema": body}}},
        "responses": {"200": {"description": ""}},
    }
    info = {"title": "", "version": ""}
    contract = contract_of({"openapi": "3.1.0", "info": info, "paths": {"/": {"post": operation}}})
    bases = guesses(contract, contract.operations["POST /"], {}, Resources())
    return contract, prepare(contract, contract, (), {}).plan_for(bases[:1]).probes


@pytest.mark.parametrize(
    ("schema", "rules"),
    [
        ({"type": "string", "pattern": "^[^a-y]{3}-\\d+$", "maxLength": 9}, "pattern maxLength"),
        ({"type": "string", "format": "uuid"}, "format type"),
        (
            {"type": "number", "exclusiveMaximum": 0.3, "multipleOf": 0.1},
            "exclusiveMaximum multipleOf",
        ),
        ({"allOf": [{"type": "integer", "minimum": 3}, {"maximum": 4}]}, "minimum maximum type"),
        ({"const": 7}, "const"),
        ({"type": "string", "not": {"enum": ["root"]}}, "not"),
        ({"type": "array", "prefixItems": [{"type": "boolean"}], "minItems": 1}, "minItems type"),
        ({"type": "object", "maxProperties": 1}, "maxProperties"),
        (
            {"properties": {"a": {}, "b": {}}, "dependentRequired": {"a": ["b"]}},
            "dependentRequired",
        ),
    ],
)
def test_each_constraint_is_broken_alone(schema, rules):
    contract, probes = probes_for(schema)
    broken = [
        [fault.rule for fault in request_mismatches(contract, probe.operation, probe.request)]
        for probe in probes
        if probe.place[:2] == ("body", "x")
    ]
    assert {faults[0] for faults in broken if len(faults) == 1} >= {*rules.split(), "required"}


@pytest.mark.parametrize(("required", "kind"), [(False, "disputed"), (True, "invalid")])
def test_an_empty_query_list_is_disputed_where_it_may_be_left_out(required, kind):
    tags = array(TEXT | {"enum": ["a", "b"]}, minItems=1)
    contract, operation = one_operation(parameter(tags, required=required, explode=False))
    bases = guesses(contract, operation, {}, Resources())
    probes = prepare(contract, contract, (), {}).plan_for(bases[:1]).probes
    assert {probe.kind for probe in probes if probe.request.target == "/x?p="} == {kind}


def test_probes_are_the_same_in_every_process():
    script = (
        "from tests.contract_scoring.scoring.test_probes import probes_for;"
        "print([p.request for p in probes_for({'type': 'string', 'pattern': '^[^a]{9}$'})[1]])"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


@given(key=st.text(min_size=1), cursor=st.text(), body=JSON_VALUES)
def test_a_call_survives_the_wire(depot, key, cursor, body):
    operation = depot.contract.operations["PATCH /parcels/{parcelId}"]
    values = {"path": {"parcelId": key}, "query": {"c": cursor}, "header": {}, "cookie": {}}
    call = Call(operation, values | {"body": body}, "application/json")
    require_sendable(write_call(call))
    assert read_call(depot.contract, operation, write_call(call)) == call


@given(body=st.binary(), media=st.sampled_from(["application/json", "text/html", ""]))
def test_an_answer_of_random_bytes_is_a_finding_not_a_crash(depot, body, media):
    exchange = Exchange(
        Request("GET", "/v1/status"), Response(200, (("Content-Type", media),), body)
    )
    assert {v.drift_class for v in judge(depot.contract, exchange, Expectation())} == {"D2"}


def test_an_example_that_contradicts_the_contract_is_named_with_its_fix(depot):
    examples = [
        example("GET", "/nowhere", 200),
        example("GET", "/status", 201),
        example("POST", "/senders", 201, {"email": "a@example.com", "name": "A"}),
        example("POST", "/senders", 422, {}),
    ]
    nowhere, status, short = example_problems(depot.contract, examples, depot.credentials)
    assert nowhere.startswith(examples[0].name) and "no operation" in nowhere
    assert "expect one of 200" in status
    assert "body.name" in short and "correct the request" in short
    assert "--auth" in example_problems(depot.contract, [example("GET", "/senders", 200)], {})[0]
    assert example_problems(depot.contract, depot.examples, depot.credentials) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    ["adyen-checkout-v71.yaml", "petstore-expanded.yaml", "qdrant.json", "redocly-museum.yaml"],
)
def test_published_contracts_yield_sendable_probes(outside_data, name):
    contract = load_contract(outside_data / "real-specs" / name)
    probe_plan, planned = prepare(contract, contract, (), {}), 0
    stride = 1 + len(probe_plan.unexampled) // 10  # one operation can take seconds to plan
    for number, operation in enumerate(probe_plan.unexampled):
        calls = guesses(contract, operation, {}, Resources())
        planned += bool(calls)
        if calls and number % stride == 0:
            for probe in probe_plan.plan_for(calls[:1]).probes:
                require_sendable(probe.request)
                faults = request_mismatches(contract, operation, probe.request)
                assert bool(faults) == (probe.kind in ("invalid", "disputed")), probe.id
    assert planned >= 0.9 * len(contract.operations)
