"""A submission's verdict, in the published shape."""

from collections.abc import Collection
from typing import Any

from suites.belief.format.checks import check_state
from suites.belief.format.hashing import hash_object, hash_result, turn_hashes
from suites.belief.format.metrics import METRICS, compute_scores
from suites.belief.format.ontology import ontology_for
from suites.belief.format.records import LISTS, Item, Items
from suites.belief.format.shapes import LIST, Fields, Rejection, check_messages, check_truth

SPEC = "1.1.0"
NONCE = "_execution_nonce"
Verdict = dict[str, Any]


def rejected(fault: Rejection, *, envelope: bool = True) -> Verdict:
    """The format words and orders a fault of the envelope differently from one of the state."""
    if envelope:
        why = {"reason_code": fault.code, "ban_reason": fault.reason}
    else:
        why = {"ban_reason": f"{fault.code}: {fault.reason}", "reason_code": fault.code}
    scores = {**dict.fromkeys(METRICS, 0.0), "PENALTY": fault.code}
    return {"spec": SPEC, "status": "REJECTED", **why, "scores": scores, "hash": "sha256:0000"}


def validate(
    submission: Any,
    scenario: Any,
    nonce: str,
    *,
    check_nonce: bool = True,
    ontology: Collection[str] | None = None,
) -> Verdict:
    """Judge two parsed files. Without `ontology`, the shipped one that holds the truth is used."""
    try:
        envelope = Fields(submission, "submission", "MALFORMED_SUBMISSION")
        setting = Fields(scenario, "scenario", "MALFORMED_SCENARIO")
        raw, raw_hash, conv, conv_hash = map(envelope.get, ("raw", "raw_h", "conv", "conv_h"))
        _check_lists(conv)
        messages, truth = setting.get("messages"), setting.get("ground_truth")
        _check_seal("raw", raw, raw_hash)
        _check_seal("conv", conv, conv_hash)
    except Rejection as fault:
        return rejected(fault)
    return _judge(conv, messages, truth, raw, nonce, check_nonce, ontology)


def evaluate(
    nodes: Items,
    edges: Items,
    transitions: Items,
    messages: Items,
    gt: Item,
    nonce: str,
    raw_state: Item | None = None,
    raw_hash: str | None = None,
    conv_hash: str | None = None,
    *,
    check_nonce: bool = True,
    ontology: Collection[str] | None = None,
) -> Verdict:
    """Judge a state that is already in memory. Each hash that is given is verified."""
    state = {"nodes": nodes, "edges": edges, "transitions": transitions}
    try:
        _check_lists(state)
        if raw_state and raw_hash:
            _check_seal("raw", raw_state, raw_hash)
        if conv_hash:
            _check_seal("conv", state, conv_hash)
    except Rejection as fault:
        return rejected(fault)
    # How 1.1.0 scripts judge a bare state. With no log there is no nonce to get past.
    bare = raw_state is None and nonce == "SKIP_NONCE"
    raw = {} if raw_state is None else raw_state
    return _judge(state, messages, gt, raw, nonce, check_nonce and not bare, ontology)


def _check_lists(conv: object) -> None:
    for name in LISTS:
        Fields(conv, "conv").get(name, LIST)


def _check_seal(name: str, value: object, claimed: object) -> None:
    if hash_object(value) != claimed:
        raise Rejection(f"{name.upper()}_TAMPERED", f"{name}_h is not the digest of {name}")


def _judge(
    state: Item,
    messages: Items,
    truth: Item,
    raw: object,
    nonce: str,
    check_nonce: bool,
    ontology: Collection[str] | None,
) -> Verdict:
    try:
        held = Fields(raw, "raw").get(NONCE, default=None)
        if check_nonce and held != nonce:
            raise Rejection("NONCE_MISMATCH", f"raw.{NONCE} is not the nonce that was given")
        check_messages(messages)
        check_truth(truth)
        known = ontology_for(truth) if ontology is None else ontology
        check_state(state, turn_hashes(messages), known)
    except Rejection as fault:
        return rejected(fault, envelope=False)
    scores = compute_scores(state, truth)
    return {
        "spec": SPEC,
        "status": "VALIDATED",
        "ban_reason": None,
        "scores": scores,
        "hash": hash_result(messages, truth, nonce, scores),
    }
