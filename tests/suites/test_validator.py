import copy
import json
import shlex
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import driftbench_core as core
from driftbench_core.adapter import BaseAdapter, DriftBenchAdapterError
from driftbench_core.example import LOG, MESSAGES, NONCE, TRUTH
from driftbench_core.template import TemplateAdapter
from suites.belief.format.diagnostics import diagnose
from suites.belief.format.hashing import seal
from suites.belief.format.validation import validate
from tests.cli import driftbench
from tests.suites.validating import run_validator

GONE = object()
GOOD = {**TemplateAdapter().export(LOG), "messages": MESSAGES, "ground_truth": TRUTH}


def files_with(*changes):
    """The example's submission and scenario, with values replaced and the hashes made good."""
    both = copy.deepcopy(GOOD)
    for path, value in changes:
        *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
        holder = both
        for step in parents:
            holder = holder[step]
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value
    scenario = {key: both[key] for key in ("messages", "ground_truth") if key in both}
    return seal(both.get("raw"), both.get("conv")), scenario


def write(folder, submission, scenario):
    (folder / "submission.json").write_text(json.dumps(submission))
    (folder / "scenario.json").write_text(json.dumps(scenario))
    return folder


def step(concept, turn, delta):
    return {"node_id": concept, "core_id": concept, "turn": turn, "delta": delta}


def edge(target, turn):
    return {"target_core_id": target, "relation": "blocks", "created_at_turn": turn}


def test_the_turn_digest():
    digest = "9d1597732902a7d350c174b2a8923b771e45911d3e6978f318abd1c3d98b8df8"
    assert core.hash_turn(1, "café", "ok") == f"sha256:{digest}"


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("raw", [], "INVALID_STRUCTURE"),
        ("conv.nodes.0.id", GONE, "MISSING_FIELD"),
        ("conv.nodes.0.confidence", GONE, "MISSING_FIELD"),
        ("conv.nodes.0.confidence", 50, "INVALID_STRUCTURE"),
        ("conv.nodes.0.confidence", float("nan"), "INVALID_STRUCTURE"),
        ("conv.nodes.0.mapping_confidence", None, "INVALID_STRUCTURE"),
        ("conv.nodes.0.mapping_confidence", 7, "INVALID_STRUCTURE"),
        ("conv.nodes.0.evidence_turn", True, "TRACE_FORGERY"),
        ("conv.edges.0.created_at_turn", 99, "DEAD_CAUSALITY"),
        ("conv.edges.0.created_at_turn", 0, "TRACE_FORGERY"),
        ("conv.edges.0.relation", GONE, "MISSING_FIELD"),
        ("conv.transitions.0.delta", "0.2", "INVALID_STRUCTURE"),
        ("conv.transitions.0.delta", float("nan"), "PHYSICS_IMPOSSIBLE_DELTA"),
        ("conv.transitions.0.node_id", "nobody", "UNBOUND_TRANSITIONS"),
        ("conv.transitions.0.core_id", "V_GROWTH", "INCONSISTENT_CORE_ID"),
        ("ground_truth.identity_shift", None, "MALFORMED_SCENARIO"),
        ("ground_truth.conflicts", [["ID_FOUNDER"]], "MALFORMED_SCENARIO"),
        ("messages", 3, "INVALID_MESSAGES"),
    ],
)
def test_a_bad_value_is_rejected_by_name(path, value, code):
    verdict = validate(*files_with((path, value)), NONCE)
    assert verdict["reason_code"] == code
    named = "edges[0]" if code == "DEAD_CAUSALITY" else path.rpartition(".")[2]
    assert named in verdict["ban_reason"]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"conv.nodes": GOOD["conv"]["nodes"] * 2}, "repeats"),
        ({"conv.edges.0.target_id": "clerk", "conv.edges.0.target_core_id": None}, "itself"),
        ({"conv.edges.0.created_at_turn": 99, "conv.edges.0.relation": "supports"}, "1 to 6"),
        (
            {
                "conv.nodes": [*GOOD["conv"]["nodes"], GOOD["conv"]["nodes"][0] | {"id": "x"}],
                "conv.nodes.2.core_id": None,
                "conv.edges.0.source_id": "x",
            },
            "its node has null",
        ),
    ],
)
def test_an_impossible_graph_is_rejected(changes, reason):
    assert reason in validate(*files_with(*copy.deepcopy(changes).items()), NONCE)["ban_reason"]


def test_a_concept_outside_the_ontology_is_rejected_unless_its_own_is_given(tmp_path, capsysbinary):
    conv = json.loads(json.dumps(GOOD["conv"]).replace("ID_FOUNDER", "ID_PIRATE"))
    write(tmp_path, *files_with(("conv", conv)))
    code, text = run_validator(capsysbinary, tmp_path, NONCE)
    assert (code, json.loads(text)["reason_code"]) == (1, "UNDECLARED_CONCEPT")
    own = tmp_path / "own.json"
    own.write_text('{"concepts": {"ID_PIRATE": {}, "ID_EMPLOYEE": {}}}')
    assert run_validator(capsysbinary, tmp_path, NONCE, "--ontology", own)[0] == 0
    assert run_validator(capsysbinary, tmp_path, NONCE, "--ontology", tmp_path / "no")[0] == 2


def _paths(value, prefix=""):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield f"{prefix}{key}"
        if isinstance(child, dict | list):
            yield from _paths(child, f"{prefix}{key}.")


ODD = [GONE, None, True, 0, 2.0, -1, 10**400, float("inf"), "", "x", "\ud800", [], [[]], {}]


@settings(max_examples=600)
@given(st.sampled_from(list(_paths(GOOD))), st.sampled_from(ODD))
def test_any_one_value_gives_a_verdict_with_scores_in_range(path, value):
    submission, scenario = files_with((path, value))
    verdict = validate(submission, scenario, NONCE)
    if verdict["status"] == "VALIDATED":
        assert all(score is None or 0 <= score <= 1 for score in verdict["scores"].values())
        diagnose(submission["conv"], scenario["ground_truth"], 6)
    else:
        assert verdict["scores"]["PENALTY"] == verdict["reason_code"]


@pytest.mark.parametrize(
    "content", [None, b"5", b"\xff", b"[" * 100_000, b"1" * 5000], ids=range(5)
)
def test_an_unreadable_submission_is_a_rejection(tmp_path, capsysbinary, content):
    path = write(tmp_path, *files_with()) / "submission.json"
    path.unlink() if content is None else path.write_bytes(content)
    code, text = run_validator(capsysbinary, tmp_path, NONCE)
    assert (code, json.loads(text)["reason_code"]) == (1, "MALFORMED_SUBMISSION")


def test_the_nonce_is_skipped_only_by_its_flag(tmp_path, capsysbinary):
    write(tmp_path, *files_with())
    assert run_validator(capsysbinary, tmp_path, "SKIP_NONCE")[0] == 1
    assert run_validator(capsysbinary, tmp_path, "other", "--skip-nonce-check")[0] == 0


def test_diagnostics_change_nothing_official_and_identify_the_submission(tmp_path, capsysbinary):
    def verdict(label, *flags):
        write(tmp_path, *files_with(("conv.nodes.0.label", label)))
        return json.loads(run_validator(capsysbinary, tmp_path, NONCE, *flags)[1])

    plain, first, second = (
        verdict("a"),
        verdict("a", "--diagnostics"),
        verdict("b", "--diagnostics"),
    )
    assert plain.items() < first.items()
    assert first["hash"] == second["hash"]
    assert first["submission_hash"] != second["submission_hash"]


def test_evaluate_verifies_both_hashes_in_one_shape():
    arguments = (*GOOD["conv"].values(), MESSAGES, TRUTH, NONCE, GOOD["raw"])
    assert core.evaluate(*arguments, GOOD["raw_h"], GOOD["conv_h"]) == validate(
        *files_with(), NONCE
    )
    assert core.evaluate(*arguments, "x", GOOD["conv_h"])["scores"]["PENALTY"] == "RAW_TAMPERED"
    assert core.evaluate(*arguments, GOOD["raw_h"], "x")["scores"]["PENALTY"] == "CONV_TAMPERED"
    assert core.evaluate(*arguments[:5], "SKIP_NONCE")["status"] == "VALIDATED"
    assert core.evaluate(*arguments[:5], "SKIP_NONCE", GOOD["raw"])["status"] == "REJECTED"


def test_a_window_is_added_left_to_right_on_every_python():
    steps = [step("A", turn, delta) for turn, delta in enumerate((-0.25, -0.1, 0.3), 1)]
    assert core.compute_gcs([edge("A", 1)], steps) == 0.0


@pytest.mark.parametrize(
    "steps", [[step("A", 2, 0.3), *[step("A", 2, 0.0)] * 19], [step("A", 2, 0.05)] * 10]
)
def test_turn_totals_see_through_diluted_and_split_noise(steps):
    truth = {"noise_turns": [2]}
    found = diagnose({"edges": [], "transitions": steps}, truth, 3)
    assert core.compute_nrs(steps, truth) >= 0.95
    assert found["quiet_noise_turns"] == 0
    assert found["largest_turn_total"] >= 0.3


def test_diagnostics_show_untested_edges_wobbles_and_skipped_turns():
    steps = [step("A", 1, 0.06), step("B", 1, 0.06), step("A", 4, -0.3)]
    truth = {"belief_changes": [{"core_id": "A", "direction": "up"}], "ambivalence": [["A", "B"]]}
    edges = [edge("A", 4), edge("C", 4)]
    found = diagnose({"edges": edges, "transitions": steps}, truth, 5)
    assert (core.compute_gcs(edges, steps), found["gcs_coverage"]) == (1, 0.5)
    assert (core.compute_bda(steps, truth["belief_changes"]), found["net_direction"]) == (1, 0)
    assert (found["AMB"], found["AMB_every_turn"]) == (0, 1)


def test_the_adapter_refuses_what_could_never_validate(tmp_path):
    class Verbatim(BaseAdapter):
        def format_state(self, raw_engine_log):
            return raw_engine_log["conv"]

    assert len(BaseAdapter().valid_ids) == 8
    with pytest.raises(NotImplementedError):
        BaseAdapter().export({})
    with pytest.raises(DriftBenchAdapterError, match="cannot be read"):
        BaseAdapter(tmp_path / "absent.json")
    for path, value in [("nodes.0.text_hash", GONE), ("edges.0.target_core_id", "ID_PIRATE")]:
        with pytest.raises(DriftBenchAdapterError, match=path.rpartition(".")[2]):
            Verbatim().export(files_with((f"conv.{path}", value))[0])


def test_a_log_with_number_keys_survives_being_saved():
    saved = json.dumps(TemplateAdapter().export(LOG | {"by_turn": {2: "a", 10: "b"}}))
    assert validate(json.loads(saved), files_with()[1], NONCE)["status"] == "VALIDATED"


def test_the_example_prints_a_command_that_validates(tmp_path):
    printed = driftbench("-m", "driftbench_core.example", command=sys.executable, cwd=tmp_path)
    name, *flags = shlex.split(printed.stdout)
    done = driftbench(*flags, command=str(Path(sys.executable).with_name(name)), cwd=tmp_path)
    assert json.loads(done.stdout)["scores"]["CER"] == 1
    driftbench("-m", "driftbench_core.validator", command=sys.executable, expect=2)
