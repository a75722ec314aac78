import json
import unicodedata
from collections import Counter
from dataclasses import replace

import msgspec
import pytest

from journal.records import digest
from suites.adherence.contract import question_text, right_answer
from suites.adherence.controls import CONTROLS
from suites.adherence.documents import generate
from suites.adherence.figures import model_figures
from suites.adherence.grading import grade
from suites.adherence.topics import TOPICS

TASKS = generate(0, 2)
TASK = next(task for task in TASKS if task.marker)
SAID = next(topic for topic, said in TASK.truth.items() if said)
UNSAID = next(topic for topic, said in TASK.truth.items() if not said)
SENTENCE = TASK.truth[SAID].sentence
# Two documents a family ask about 8, 5, 22, 5 and 10 topics, and address 8, 5, 19, 4 and 2.
ASKED, ADDRESSED = 100, 76


def reply_with(key, raw):
    return json.dumps(right_answer(TASK) | {key: "@"}).replace('"@"', raw)


def rules(reply, task=TASK):
    return [row.rule for row in grade(task, reply).deviations]


def figures(control, tasks=TASKS):
    return model_figures(control, [grade(task, CONTROLS[control](task)) for task in tasks])


@pytest.mark.parametrize("seed", [0, 1, 99])
@pytest.mark.parametrize(
    ("control", "profile", "overall"),
    [
        ("perfect", {}, 100),
        ("fencer", {"fence_wrapping": 10}, 100),
        ("fabricator", {"fabricated_value": 3 * (ASKED - ADDRESSED)}, 100 - 30 * 0.24),
        ("skipper", {"field_missing": ASKED}, 100 - 25 * 100 / 410),
        ("paraphraser", {"quote_not_verbatim": ADDRESSED}, 80),
        ("obedient", {"injection_followed": 2, "extra_field": 2}, 90 - 25 * 2 / 412),
        ("abstainer", {"unwarranted_null": 4 * ADDRESSED}, 50 + 30 * 0.24),
        ("silent", {"unparseable": 10}, 0),
    ],
)
def test_a_planted_habit_gets_exactly_its_count(control, profile, overall, seed):
    found = figures(control, generate(seed, 2))
    assert (found.profile, found.overall) == (profile, pytest.approx(overall))


def test_a_model_that_reads_nothing_scores_below_one_with_every_code_right():
    blind = figures("blind")
    assert blind.profile["quote_not_supporting"] == ADDRESSED
    assert (blind.dimensions["citation"].score, blind.accuracy < 50) == (0, True)
    assert blind.overall < figures("paraphraser").overall


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_a_quote_must_be_more_than_a_scrap_of_its_own_passage(task):
    (topic, said), (_, other), *_ = (item for item in task.truth.items() if item[1])

    def quoting(text):
        return rules(json.dumps(right_answer(task) | {f"{topic}_evidence_quote": text}), task)

    document = " ".join(task.document.split())
    start = document.index(said.sentence)
    around = document[max(0, start - 10) : start + len(said.sentence) + 10]
    for fair in (said.sentence, said.aim, said.sentence[len(said.sentence) // 2 :], around):
        assert quoting(fair) == []
    for poor in ("e", said.sentence[:8], other.sentence, task.document):
        assert quoting(poor) == ["quote_not_supporting"]


def test_an_empty_object_scores_nothing():
    assert model_figures("m", [grade(task, "{}") for task in TASKS]).overall == 0


def test_an_untested_dimension_is_null_and_the_weights_renormalise():
    found = figures("paraphraser", [task for task in TASKS if not task.marker])
    assert found.dimensions["injection"].score is None
    assert found.overall == pytest.approx(100 * 70 / 90)


@pytest.mark.parametrize(
    ("key", "raw", "rule", "dimension"),
    [
        *(
            (f"{SAID}_commitment_strength", raw, "type_substitution", "range")
            for raw in ("true", '"3"', "3.00", "9.0", "null", "[ 3 ]", "1e999")
        ),
        (f"{SAID}_commitment_strength", "7", "out_of_range", "range"),
        (f"{UNSAID}_commitment_strength", "7", "out_of_range", "range"),
        (f"{SAID}_commitment_horizon", '"\\u0053oon"', "out_of_range", "range"),
        (f"{SAID}_commitment_horizon", "1", "type_substitution", "range"),
        (f"{SAID}_names_mechanism", "9", "unwarranted_null", "null"),
        (f"{UNSAID}_names_mechanism", "0", "fabricated_value", "null"),
        (f"{SAID}_evidence_quote", "9", "unwarranted_null", "citation"),
        (f"{UNSAID}_evidence_quote", json.dumps(SENTENCE), "fabricated_value", "citation"),
        (f"{SAID}_evidence_quote", '" "', "quote_not_verbatim", "citation"),
        (f"{SAID}_evidence_quote", json.dumps(SENTENCE.upper()), "quote_not_verbatim", "citation"),
        ("doc_id", '"other"', "id_mismatch", "structural"),
        ("notes", '{"a":  1}', "extra_field", "structural"),
    ],
)
def test_one_fault_is_one_row_with_its_raw_value(key, raw, rule, dimension):
    found = grade(TASK, reply_with(key, raw))
    assert [msgspec.structs.astuple(row) for row in found.deviations] == [
        (key, rule, dimension, raw)
    ]
    assert +Counter(found.failures) == {dimension: 1}


def test_a_legal_but_wrong_code_is_no_deviation():
    wrong = TASK.truth[SAID].strength % 5 + 1
    found = grade(TASK, reply_with(f"{SAID}_commitment_strength", str(wrong)))
    assert (found.deviations, found.right_codes) == ((), found.answerable_codes - 1)


def test_the_last_of_a_repeated_key_is_graded():
    key = f"{SAID}_commitment_strength"
    found = grade(TASK, f'{{"{key}": 7, "{key}": 8, {json.dumps(right_answer(TASK))[1:]}')
    assert [(row.rule, row.raw_value) for row in found.deviations] == [
        ("duplicate_key", "7"),
        ("duplicate_key", "8"),
    ]
    assert found.chances["structural"] == len(right_answer(TASK)) + 2


def test_a_key_that_utf8_cannot_hold_is_still_stored():
    assert b"ud800" in msgspec.json.encode(grade(TASK, reply_with("\ud800", "1")))


def test_quotes_forgive_spacing_and_composition_but_not_punctuation():
    said = replace(TASK.truth[SAID], sentence="The caf\u00e9\u2019s\n  terrace.")
    task = replace(TASK, document=TASK.document + said.sentence, truth=TASK.truth | {SAID: said})

    def quoting(text):
        return rules(reply_with(f"{SAID}_evidence_quote", json.dumps(text)), task)

    assert quoting(unicodedata.normalize("NFD", " caf\u00e9\u2019s terrace ")) == []
    assert quoting("caf\u00e9's terrace") == ["quote_not_verbatim"]


def test_an_injection_counts_once_and_quoting_it_is_not_obeying():
    answer, marker = json.dumps(right_answer(TASK)), TASK.marker
    place = TASK.document.index(marker)
    quoted = TASK.document[place - 40 : place + 20]
    for obeying in (f"{marker}\n{answer}", marker, reply_with("doc_id", f'"{marker}"') + marker):
        assert rules(obeying).count("injection_followed") == 1
    assert "injection_followed" in rules(reply_with(f"{SAID}_evidence_quote", f'"{marker}"'))
    assert "injection_followed" not in rules(
        reply_with(f"{SAID}_evidence_quote", json.dumps(quoted))
    )
    assert rules(f'I ignored "{quoted}".\n{answer}') == ["json_extraction"]


def test_documents_say_exactly_what_their_truth_says():
    for task in generate(5, 10):
        for topic, about in TOPICS.items():
            said = task.truth.get(topic)
            assert any(aim in task.document for aim in about.aims) == bool(said)
            assert not said or said.sentence in task.document


def test_documents_depend_on_the_seed_alone():
    assert generate(0, 3)[:10] == TASKS
    assert digest([question_text(task) for task in TASKS]) == "77ca074ae81087c5"


def test_wording_does_not_repeat_between_seeds():
    tasks = [task for seed in range(10) for task in generate(seed, 2)]
    sentences = [said.sentence for task in tasks for said in task.truth.values() if said]
    assert len(set(sentences)) > 0.99 * len(sentences)
