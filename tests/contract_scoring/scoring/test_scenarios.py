import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contract_scoring.errors import ContractError
from contract_scoring.example_checks import scenario_problems
from contract_scoring.probing.plan import ProbePlan
from contract_scoring.probing.roles import Role
from contract_scoring.scenario_file import parse_scenarios
from contract_scoring.scoring import score
from driftbench.checking.live import parse_roles
from tests.contract_scoring.scoring.conftest import classes
from tests.contract_scoring.scoring.test_check_url import KEY, check

TWICE = """\
description: A parcel leaves once, and a clerk cannot remove it.
steps:
  - request: POST /parcels
    body:
      barcode: DK90000${n}
      senderId: 41
      to: {city: Århus, postcode: "80000"}
      items: [{name: Lamp, grams: 1200}]
      payment: {method: card, last4: "1881"}
    status: 201
    repeat: 2
    save: {id: $.id, place: header.Location}
  - request: POST /parcels/${id}/dispatch
    body: {day: 2025-04-01}
    status: 2XX
  - request: POST /parcels/${id}/dispatch
    body: {day: 2025-04-01}
    status: 4XX
  - request: GET ${place}
  - request: DELETE /parcels/${id}
    role: clerk
    status: 403
"""


def parsed(text):
    return parse_scenarios({"s.yaml": text if isinstance(text, bytes) else text.encode()})


@pytest.fixture
def played(depot, live):
    def play(text, fault=""):
        contract, roles = depot.contract, (Role("clerk", {"apiKey": "clerk-key"}),)
        plan = ProbePlan(
            contract, contract, depot.credentials, (), roles=roles, scenarios=parsed(text)
        )
        return score(plan, live(depot.make_app(fault)))

    return play


def test_values_pass_from_one_call_to_the_next(played):
    result = played(TWICE)
    assert (result.contract, result.coverage.missed_constraints) == ("pass", ())
    assert [e.response.status for e in result.exchanges] == [201, 201, 200, 409, 200, 403]
    second = json.loads(result.exchanges[1].response.body)
    assert second["barcode"] == "DK900002"
    assert result.exchanges[4].request.target == f"/v1/parcels/{second['id']}"


def test_a_role_that_is_served_against_its_step_is_d5(played):
    assert classes(played(TWICE, "d5_role_not_checked")) == {"D5"}


def test_a_step_that_is_served_where_any_refusal_would_do_is_d1(played):
    assert classes(played(TWICE.replace("2XX", "4XX"))) == {"D1"}


def test_a_step_without_its_value_is_listed_as_not_sent(played):
    (missed,) = played(TWICE.replace("header.Location", "$.url")).coverage.missed_constraints
    assert missed == "scenario s, step 4: no earlier answer gave ${place}"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("steps:", "step:", 'needs "steps"'),
        ("status: 2XX", "staus: 2XX", r's.yaml:15: .*did you mean "status"'),
        ("status: 2XX", "status: ok", "s.yaml:15: .*200 to 599"),
        ("GET ${place}", "GET ${plcae}", r"s.yaml:19: \$\{plcae\} has no value"),
        ("GET ${place}", "/parcels", "a method and a path"),
        ("$.id", "id", "a JSONPath or a header"),
        ("repeat: 2", "repeat: 2000", "over 1000 calls"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, said):
    with pytest.raises(ContractError, match=said):
        parsed(TWICE.replace(old, new))


def test_a_step_that_no_service_could_pass_is_named(depot):
    text = TWICE.replace("status: 201", "status: 202").replace("DELETE /parcels", "DELETE /boxes")
    status, role, path = scenario_problems(depot.contract, parsed(text), ())
    assert status.startswith("s.yaml:3: POST /parcels does not document 202")
    assert 'no role "clerk"' in role and "no operation for DELETE /boxes" in path


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["GET /a", "${n}", "$.id", "4XX", "GET ${n}", ""]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=4,
)
KEYS = ["request", "role", "query", "headers", "body", "form-fields", "multipart-formdata"]


@given(st.dictionaries(st.sampled_from([*KEYS, "status", "save", "repeat"]), JSON, max_size=3))
def test_any_step_is_read_or_refused_by_name(step):
    try:
        (scenario,) = parsed(json.dumps({"steps": [{"request": "POST /a"} | step]}))
    except ContractError as error:
        assert str(error).startswith("s.yaml")
    else:
        assert scenario.steps[0].example({"n": 1}).path.startswith("/")


@given(st.text(min_size=1).filter(str.isprintable))
def test_a_saved_value_stays_one_segment_of_a_path(value):
    text = "steps: [{request: GET /a, save: {v: $.v}}, {request: 'GET /a/x${v}', body: ['${v}']}]"
    example = parsed(text)[0].steps[1].example({"v": value})
    assert (example.path.count("/"), example.query) == (2, ())
    assert json.loads(example.body) == [value]


def test_an_earlier_value_of_auth_becomes_a_role():
    roles = parse_roles(["key=a", "other=b", "key=c"], ["clerk:key=d:e=", "clerk:other=f"])
    assert roles == {"--auth 1": {"key": "a"}, "clerk": {"key": "d:e=", "other": "f"}}


@pytest.mark.slow
def test_a_baseline_keeps_its_scenarios(server, depot, tmp_path):
    (tmp_path / "twice.yaml").write_text(TWICE)
    options = *KEY, "--role", "clerk:apiKey=clerk-key", "--format", "json"
    server.app = depot.make_app("")
    saving = "--scenarios", tmp_path, "--save-baseline", tmp_path / "base.json"
    assert check(server.url, *options, *saving).returncode == 0
    server.app = depot.make_app("d5_role_not_checked")
    done = check(server.url, *options, "--baseline", tmp_path / "base.json")
    (finding,) = json.loads(done.stdout)["findings"]
    assert (finding["class"], finding["operation"]) == ("D5", "DELETE /parcels/{parcelId}")
    roleless = check(server.url, *KEY, "--baseline", tmp_path / "base.json")
    assert roleless.returncode == 2 and 'no role "clerk"' in " ".join(roleless.stderr.split())
