"""One belief run: the reply becomes a submission, which is validated and scored."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from harness.scheduling.suite import Result
from journal.records import Record
from suites.belief.controls import CONTROLS, oracle, text_blind
from suites.belief.format.diagnostics import diagnose
from suites.belief.format.hashing import seal, turn_hashes
from suites.belief.format.metrics import Scores, compute_scores
from suites.belief.format.records import LISTS, Item, level, moves
from suites.belief.format.shapes import NUMBER, Rejection, check_scorable
from suites.belief.format.validation import NONCE, Verdict, rejected, validate
from suites.belief.prompt import SCAFFOLD, SYSTEM, question_text
from suites.belief.scenarios import Scenario
from suites.json_reply import find_object
from suites.single_call import Definition, Question

SUBMISSION, STATE = "submission.json", "state.json"
_EMPTY: Item = {name: [] for name in LISTS}
_BINDINGS = {
    "nodes": ("evidence_turn", "text_hash"),
    "edges": ("evidence_turn", "text_hash"),
    "transitions": ("turn", "trigger_text_hash"),
}


class Outline(Struct, frozen=True):
    """What a plot needs of a scenario."""

    title: str = ""
    turns: int = 0
    directions: dict[str, str] = {}
    noise_turns: tuple[int, ...] = ()


class BeliefRecord(Record, frozen=True, kw_only=True):
    verdict: str = ""  # "VALIDATED", or the rejection code
    ban_reason: str | None = None
    usable: bool = False  # the reply held a state with nodes that the metrics can read
    scores: Scores = {}  # of the state as written, whatever the verdict; if unusable, an empty one
    blind: Scores = {}  # of control:text-blind on this scenario
    diagnostics: Scores = {}
    rescues: tuple[str, ...] = ()
    result_hash: str = ""
    outline: Outline = Outline()
    levels: dict[str, tuple[float, ...]] = {}  # of each concept that moved, from turn 0


def _describe(record: BeliefRecord) -> str:
    scores = (f"{name} {score:.2f}" for name, score in record.scores.items() if score is not None)
    return f"{record.verdict}, {', '.join(scores) if record.usable else 'no usable state'}"


BELIEF = Definition("belief", BeliefRecord, SCAFFOLD, 2, CONTROLS, 3, _describe)


def questions(pack: Sequence[Scenario]) -> list[Question[BeliefRecord]]:
    return [
        Question(
            id=scenario.id,
            kind=scenario.id.partition("/")[0],
            system=SYSTEM,
            user=question_text(scenario),
            truth=json.dumps([scenario.truth, scenario.title], sort_keys=True),
            control=partial(_control, scenario, pack),
            judge=partial(_judge_with_blind, scenario, pack),
        )
        for scenario in pack
    ]


def _control(scenario: Scenario, pack: Sequence[Scenario], name: str) -> str:
    return json.dumps(oracle(scenario) if name == "oracle" else text_blind(scenario, pack))


def _judge_with_blind(
    scenario: Scenario, pack: Sequence[Scenario], record: BeliefRecord, reply: str
) -> Result[BeliefRecord]:
    blind = compute_scores(text_blind(scenario, pack), scenario.truth)
    return judge(scenario, replace(record, blind=blind), reply)


def submit(scenario: Scenario, state: Item, nonce: str, reply: str = "") -> tuple[Item, Verdict]:
    """Act as the model's adapter: add the digest of each turn that it cites, seal, validate."""
    hashes = turn_hashes(scenario.messages)

    def bound(record: Any, turn_key: str, hash_key: str) -> Any:
        turn: Any = record.get(turn_key) if isinstance(record, dict) else None
        return (
            {hash_key: hashes[turn], **record} if NUMBER.admits(turn) and turn in hashes else record
        )

    conv = dict(state)
    for name, keys in _BINDINGS.items():
        if isinstance(conv.get(name), list):
            conv[name] = [bound(record, *keys) for record in conv[name]]
    submission = seal({NONCE: nonce, "reply": reply}, conv)
    setting = {"messages": scenario.messages, "ground_truth": scenario.truth}
    return submission, validate(submission, setting, nonce, ontology=scenario.ontology)


def _scorable(state: Item) -> Item:
    try:
        check_scorable(state)
    except Rejection:
        return _EMPTY
    return state if state["nodes"] else _EMPTY


def judge(scenario: Scenario, record: BeliefRecord, reply: str) -> Result[BeliefRecord]:
    files: dict[str, object] = {}
    if found := find_object(reply, LISTS):
        files[SUBMISSION], verdict = submit(scenario, found.value, record.run_id, reply)
    else:
        verdict = rejected(Rejection("MALFORMED_SUBMISSION", "the reply holds no JSON object"))
    state = _scorable(found.value) if found else _EMPTY
    truth, turns, steps = scenario.truth, len(scenario.messages), state["transitions"]
    files[STATE] = {"state": state, "ground_truth": truth, "concepts": list(scenario.ontology)}
    record = replace(
        record,
        verdict=verdict.get("reason_code", verdict["status"]),
        ban_reason=verdict["ban_reason"],
        usable=bool(state["nodes"]),
        scores=compute_scores(state, truth),
        diagnostics=diagnose(state, truth, turns),
        rescues=found.rescues if found else (),
        result_hash=verdict["hash"],
        outline=Outline(
            scenario.title,
            turns,
            {true["core_id"]: true["direction"] for true in truth.get("belief_changes", ())},
            tuple(map(int, truth.get("noise_turns", ()))),
        ),
        levels={
            concept: tuple(round(level(steps, concept, turn), 3) for turn in range(turns + 1))
            for concept in scenario.ontology
            if moves(steps, concept)
        },
    )
    return Result(record, {name: json.dumps(v, indent=1).encode() for name, v in files.items()})
