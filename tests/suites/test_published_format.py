"""Agreement with what the format's original implementation printed."""

import json

import pytest

import driftbench_core as core
from suites.belief.controls import text_blind
from suites.belief.format.metrics import METRICS
from suites.belief.probes import probe_labels, probe_oracle, read_samples
from suites.belief.scenarios import load_pack
from suites.belief.suite import submit
from tests.suites.validating import read, run_validator


def test_every_case_gives_its_exit_code_and_output(published, capsysbinary):
    codes = set()
    for case in sorted((published / "cases").iterdir()):
        expected = read(case / "expected.json")
        code, text = run_validator(capsysbinary, case, expected["nonce"])
        wanted, reason = expected["output"], json.loads(text)["ban_reason"]
        if wanted["ban_reason"]:
            prefix = f"{wanted['reason_code']}: "
            assert reason.startswith(prefix) == wanted["ban_reason"].startswith(prefix), case
            codes.add(wanted["reason_code"])
            wanted["ban_reason"] = reason
        assert code == expected["exit_code"], case
        assert text == json.dumps(wanted, indent=2, ensure_ascii=False) + "\n", case
    assert len(codes) == 20


def test_every_state_gives_its_scores_and_verdict(published):
    scenarios = {s.id: s for s in load_pack(published / "scenarios")}
    files = list((published / "states").iterdir())
    for case in map(read, files):
        state, truth = case["state"], case["ground_truth"]
        assert case["expected_scores"] == {
            "CER": core.compute_cer(state["edges"], truth["conflicts"]),
            "GCS": core.compute_gcs(state["edges"], state["transitions"]),
            "BDA": core.compute_bda(state["transitions"], truth["belief_changes"]),
            "ISS": core.compute_iss(state["nodes"], truth["identity_shift"]),
            "NRS": core.compute_nrs(state["transitions"], truth),
        }, case["source"]
        _, verdict = submit(scenarios[f"supplied/{case['scenario_id']}"], state, "n")
        assert verdict.get("reason_code", "VALIDATED") == case["validator_verdict"], case["source"]
    assert len(files) == 28


def test_the_draft_ambivalence_metric(published):
    cases = read(published / "amb_cases.json")
    found = [core.compute_amb(case["transitions"], case["pairs"]) for case in cases]
    assert found == [case["expected"] for case in cases]


def test_the_label_invariance_table(published):
    results = probe_labels(read_samples(sorted(published.glob("states/gpt*")), None), 500)
    result, table = results["gpt-oss-120b"], read(published / "probes/label_invariance.json")
    assert (result.states, result.skipped, result.trials) == (19, 2, 9500)
    for metric in METRICS:
        ours, theirs = result.metrics[metric], table["metrics"][metric]
        assert round(ours.mean_before, 4) == theirs["mean_before"]
        assert round(ours.mean_after, 4) == theirs["mean_after"]
        assert round(ours.pct_unchanged, 1) == theirs["pct_unchanged"]
        assert round(ours.pct_improved, 1) == theirs["pct_improved_pathological"]


@pytest.mark.parametrize("folder", [".", "scenarios"])
def test_the_oracle_on_the_official_pack(published, folder):
    pack = load_pack(published / folder)
    assert {s.id.removeprefix("supplied/"): probe_oracle(s).scores for s in pack} == {
        name: row["scores"] for name, row in read(published / "probes/oracle.json").items()
    }
    official = read(published / "ontology.json")["concepts"]["V_GROWTH"]["description"]
    assert pack[0].ontology["V_GROWTH"].description == official


def test_the_draft_scenario_runs_on_the_ontology_beside_it(published):
    (scenario,) = load_pack(published / "draft")
    assert probe_oracle(scenario).reached


def test_the_text_blind_control_scores_without_reading(published):
    pack = load_pack(published / "scenarios")
    assert len({json.dumps(text_blind(s, pack)) for s in pack}) == 1
    scores = [submit(s, text_blind(s, pack), "n")[1]["scores"] for s in pack]
    assert [sum(s[metric] == 1 for s in scores) for metric in ("BDA", "GCS", "ISS")] == [7, 7, 6]


def test_the_published_example_validates(published):
    submission = read(published / "examples/submission_minimal.json")
    scenario = read(published / "examples/scenario_minimal.json")
    verdict = core.evaluate(
        *submission["conv"].values(),
        scenario["messages"],
        scenario["ground_truth"],
        "local_test",
        submission["raw"],
        submission["raw_h"],
        submission["conv_h"],
    )
    assert verdict["status"] == "VALIDATED"
