"""Reads the fields of untrusted JSON, rejecting by name one that is absent or of the wrong kind."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from contract_scoring.text import exact_text
from suites.belief.format.records import LISTS, Item


class Rejection(Exception):
    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code, self.reason = code, reason


def shown(value: object) -> str:
    text = json.dumps(value, default=repr)
    return text if len(text) <= 60 else f"{text[:57]}..."


def read_json(path: Path, code: str) -> Any:
    try:
        return json.loads(exact_text(path.read_bytes(), path, partial(Rejection, code)))
    except OSError as error:
        reason = f"{path}: cannot be read ({error.strerror}); check the path"
    except json.JSONDecodeError as error:
        reason = f"{path}:{error.lineno}: is not valid JSON ({error.msg}); correct that line"
    except (ValueError, RecursionError):
        reason = f"{path}: is nested too deeply, or holds too long a number; simplify it"
    raise Rejection(code, reason)


@dataclass(frozen=True)
class Kind:
    name: str
    admits: Callable[[Any], bool]


ANYTHING = Kind("present", lambda value: True)
OBJECT = Kind("an object", lambda value: isinstance(value, dict))
LIST = Kind("a list", lambda value: isinstance(value, list | tuple))
TEXT = Kind("text", lambda value: isinstance(value, str))
NUMBER = Kind("a number", lambda v: isinstance(v, int | float) and not isinstance(v, bool))
FINITE = Kind("a finite number", lambda value: NUMBER.admits(value) and abs(value) < 1e100)
SHARE = Kind("a number from 0 to 1", lambda value: NUMBER.admits(value) and 0 <= value <= 1)
ID = Kind("text or a number", lambda value: TEXT.admits(value) or NUMBER.admits(value))
PAIR = Kind(
    "a pair of concept ids",
    lambda value: LIST.admits(value) and len(value) == 2 and all(map(TEXT.admits, value)),
)


def or_null(kind: Kind) -> Kind:
    return Kind(f"{kind.name} or null", lambda value: value is None or kind.admits(value))


CONCEPT = or_null(TEXT)
_REQUIRED = object()


@dataclass(frozen=True)
class Fields:
    """An object, with its place in the file."""

    value: Any
    place: str
    code: str = "INVALID_STRUCTURE"  # for a value of the wrong kind

    def __post_init__(self) -> None:
        self._expect(self.value, OBJECT, self.place)

    def get(self, key: str, kind: Kind = ANYTHING, default: object = _REQUIRED) -> Any:
        if key in self.value:
            return self._expect(self.value[key], kind, f"{self.place}.{key}")
        if default is _REQUIRED:
            raise Rejection("MISSING_FIELD", f"{self.place}.{key} is missing")
        return default

    def concept(self, key: str = "core_id") -> str | None:
        """None where it is not mapped."""
        return self.get(key, CONCEPT, None) or None

    def each(self, key: str, kind: Kind) -> list[Any]:
        """The entries of an optional list."""
        entries = enumerate(self.get(key, LIST, ()))
        return [self._expect(entry, kind, f"{self.place}.{key}[{n}]") for n, entry in entries]

    def records(self, key: str) -> Iterator["Fields"]:
        for n, entry in enumerate(self.get(key, LIST, ())):
            yield Fields(entry, f"{self.place}.{key}[{n}]", self.code)

    def _expect(self, value: Any, kind: Kind, place: str) -> Any:
        if not kind.admits(value):
            raise Rejection(self.code, f"{place} must be {kind.name}, not {shown(value)}")
        return value


_SCORED_FIELDS: dict[str, dict[str, Kind]] = {
    "nodes": {"core_id": CONCEPT, "confidence": FINITE},
    "edges": {
        "source_core_id": CONCEPT,
        "target_core_id": CONCEPT,
        "relation": TEXT,
        "created_at_turn": FINITE,
    },
    "transitions": {"node_id": ID, "core_id": CONCEPT, "turn": FINITE, "delta": or_null(FINITE)},
}


def check_scorable(state: object) -> None:
    """What the metrics need of a state, which is far less than the validator asks."""
    conv = Fields(state, "conv")
    for name in LISTS:
        conv.get(name, LIST)
        for record in conv.records(name):
            for key, kind in _SCORED_FIELDS[name].items():
                record.get(key, kind, None if kind.admits(None) else _REQUIRED)


def check_truth(value: Item) -> None:
    truth = Fields(value, "ground_truth", "MALFORMED_SCENARIO")
    truth.each("conflicts", PAIR)
    truth.each("ambivalence", PAIR)
    truth.each("noise_turns", FINITE)
    for change in truth.records("belief_changes"):
        change.get("core_id", TEXT)
        change.get("direction", TEXT)
    shift = Fields(
        truth.get("identity_shift", OBJECT, {}), f"{truth.place}.identity_shift", truth.code
    )
    shift.concept("from_id")
    shift.concept("to_id")


def check_messages(messages: object) -> None:
    if not isinstance(messages, list | tuple):
        raise Rejection("INVALID_MESSAGES", f"messages must be a list, not {shown(messages)}")
    for n, message in enumerate(messages):
        if not isinstance(message, dict) or not {"user", "assistant"} <= message.keys():
            reason = f'messages[{n}] must be an object with "user" and "assistant"'
            raise Rejection("INVALID_MESSAGES", reason)
