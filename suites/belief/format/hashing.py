"""The format's digests. They show that files are consistent, not who made them or when."""

import hashlib
import json
from collections.abc import Mapping
from decimal import ROUND_HALF_EVEN, Decimal

from suites.belief.format.records import Item, Items


def _digest(value: object, separators: tuple[str, str]) -> str:
    text = json.dumps(value, sort_keys=True, separators=separators)
    return f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"


def hash_object(value: object) -> str:
    return _digest(value, (",", ":"))


def hash_turn(turn_idx: int, user: str, assistant: str) -> str:
    return _digest({"a": assistant, "t": turn_idx, "u": user}, (", ", ": "))


def turn_hashes(messages: Items) -> dict[int, str]:
    return {n: hash_turn(n, said["user"], said["assistant"]) for n, said in enumerate(messages, 1)}


def hash_result(
    messages: Items, truth: Item, nonce: str, scores: Mapping[str, float | None]
) -> str:
    rounded = {
        name: str(Decimal(repr(score)).quantize(Decimal("0.0001"), ROUND_HALF_EVEN))
        for name, score in scores.items()
        if score is not None
    }
    inputs = hash_object({"gt": truth, "msgs": messages, "nonce": nonce})
    return hash_object({"i": inputs, "s": rounded})


def seal(raw: object, conv: object) -> dict[str, object]:
    """A submission."""
    return {"raw": raw, "raw_h": hash_object(raw), "conv": conv, "conv_h": hash_object(conv)}
