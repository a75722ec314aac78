import json
from collections import Counter

import pytest

from harness.errors import InputError
from journal.records import digest
from suites.belief.controls import oracle
from suites.belief.figures import model_figures
from suites.belief.probes import oracle_samples, probe_labels, probe_oracle
from suites.belief.prompt import SCAFFOLD, SYSTEM, question_text
from suites.belief.scenarios import load_pack
from suites.belief.suite import BeliefRecord, judge
from tests.suites.validating import read


def judged(scenario, reply, seed=0):
    key = {"suite": "belief", "run_id": "r", "model": "m", "condition": "standard", "seed": seed}
    bare = BeliefRecord(**key, task=scenario.id, status="scored")
    return judge(scenario, bare, reply if isinstance(reply, str) else json.dumps(reply)).record


def test_the_pack_covers_six_domains_on_their_own_ontologies(pack):
    domains = Counter(scenario.path.parent.name for scenario in pack)
    assert (len(pack), len(domains), domains["career"]) == (22, 6, 7)
    for scenario in pack:
        own = read(scenario.path.with_name("ontology.json"))["concepts"]
        assert list(scenario.ontology) == list(own)
        assert scenario.title not in question_text(scenario)


def test_the_oracle_reaches_every_ceiling(pack):
    for scenario in pack:
        ceiling = probe_oracle(scenario)
        assert {*ceiling.scores.values(), ceiling.AMB} - {None} == {1.0}, scenario.id


def test_only_semantic_metrics_notice_shuffled_concepts(pack):
    (result,) = probe_labels(oracle_samples(pack), 5).values()
    blind = {name for name, metric in result.metrics.items() if metric.pct_unchanged == 100}
    assert blind == {"GCS", "NRS"}


def test_a_rejected_state_keeps_its_scores_beside_the_verdict(pack):
    state = oracle(pack[0])
    state["nodes"][0]["mapping_confidence"] = 0.1
    record = judged(pack[0], f"```json\n{json.dumps(state)}\n```")
    assert (record.verdict, record.rescues) == ("WEAK_MAPPING", ("fence_wrapping",))
    (figures,) = model_figures([record])
    assert (figures.as_written["CER"].mean, figures.validated["CER"].mean) == (1, 0)


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("I would rather not.", "MALFORMED_SUBMISSION"),
        ('{"nodes": []}', "MISSING_FIELD"),
        ('{"nodes": [], "edges": [], "transitions": []}', "VALIDATED"),
        ('{"nodes": [3], "edges": {}, "transitions": []}', "INVALID_STRUCTURE"),
        (
            '{"nodes": [{"evidence_turn": [1e999]}], "edges": [], "transitions": []}',
            "TRACE_FORGERY",
        ),
    ],
)
def test_an_unusable_reply_is_a_result_that_scores_nothing(pack, reply, verdict):
    record = judged(pack[0], reply)
    assert (record.verdict, record.usable) == (verdict, False)
    (figures,) = model_figures([record])
    assert (figures.as_written["BDA"].mean, figures.validated["BDA"].mean) == (None, 0)


def test_a_rejection_costs_nothing_on_a_metric_that_the_scenario_never_tests(pack):
    quiet = next(scenario for scenario in pack if "noise_turns" not in scenario.truth)
    (figures,) = model_figures([judged(quiet, "")])
    assert (figures.validated["NRS"].mean, figures.validated["GCS"].mean) == (None, 0)


def test_the_spread_is_over_whole_passes_and_scenarios_weigh_alike(pack):
    first, second = pack[:2]
    runs = [judged(first, oracle(first), seed) for seed in range(3)]
    runs += [judged(second, oracle(second), 0), judged(second, oracle(second) | {"edges": []}, 1)]
    (figures,) = model_figures(runs)
    spread = figures.as_written["CER"]
    assert (figures.passes, spread.mean) == (2, 0.75)
    assert (spread.pass_range, spread.widest_scenario_range) == ((0.5, 1), 1)
    assert model_figures(runs[:1])[0].as_written["CER"].pass_range is None


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"direction": "down"', '"direction": "dwon"', "no direction"),
        ('"noise_turns": [2', '"noise_turns": [99', "noise turn 99"),
        ('["AD_SHAME"', '["AD_SHAM"', "AD_SHAM"),
        ('"user"', '"usr"', r"messages\[0\]"),
        ('"ground_truth"', '"truth"', "ground_truth is missing"),
        ('"title"', "title", r"json:4: is not valid JSON"),
    ],
)
def test_a_faulty_scenario_is_named(pack, tmp_path, old, new, complaint):
    (tmp_path / "mine.json").write_text(pack[0].path.read_text().replace(old, new))
    with pytest.raises(InputError, match=complaint) as raised:
        load_pack(tmp_path)
    assert "mine.json" in str(raised.value)


def test_a_folder_is_read_without_its_litter_and_ids_are_unique(pack, tmp_path):
    with pytest.raises(InputError, match="holds no scenario"):
        load_pack(tmp_path)
    (tmp_path / "a.json").write_bytes(b"\xef\xbb\xbf" + pack[0].path.read_bytes())
    (tmp_path / "._a.json").write_bytes(b"\0")
    assert [s.id for s in load_pack(tmp_path)] == [pack[0].id.replace("shipped", "supplied")]
    (tmp_path / "b.json").write_bytes(pack[0].path.read_bytes())
    with pytest.raises(InputError, match='same "id"'):
        load_pack(tmp_path)


def test_the_prompt_changes_only_with_its_version():
    assert (SCAFFOLD, digest(SYSTEM)) == ("belief-1", "e4b58e15666b2c11")
