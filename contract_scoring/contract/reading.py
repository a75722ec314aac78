"""One YAML or JSON file to a JSON value, with the line of everything in it."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any

from contract_scoring.contract.limits import MAX_DEPTH
from contract_scoring.contract.yaml_values import YamlBuilder
from contract_scoring.errors import ContractError
from contract_scoring.text import exact_text


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    value: Any
    size: int

    @cached_property
    def _lines(self) -> dict[str, int]:
        builder = YamlBuilder(self.name, lines={})
        with suppress(ContractError):  # some JSON is not YAML; the lines before that still hold
            builder.build(self.text)
        return builder.lines or {}

    def line(self, pointer: str) -> int:
        """The line of the pointer, or of the nearest thing that holds it."""
        while pointer not in self._lines and "/" in pointer:
            pointer = pointer.rpartition("/")[0]
        return self._lines.get(pointer, 1)

    def error(self, pointer: str, message: str) -> ContractError:
        return ContractError(f"{self.name}:{self.line(pointer)}: {message}")


def read_source(name: str, content: bytes) -> Source:
    text = exact_text(content, name, ContractError)
    if text.lstrip().startswith(("{", "[")):
        try:
            value = json.loads(
                text, object_pairs_hook=_unique, parse_constant=_finite, parse_float=_finite
            )
            size = measure(value)
            json.dumps(value, ensure_ascii=False).encode()  # refuses half a surrogate pair
            return Source(name, text, value, size)
        except json.JSONDecodeError as error:
            if name.lower().endswith(".json"):
                raise ContractError(
                    f"{name}:{error.lineno}: not valid JSON: {error.msg}; correct the syntax"
                ) from None
        except (ValueError, RecursionError):
            pass  # JSON is YAML, and that reader can say on which line the fault is
    value = YamlBuilder(name).build(text)
    return Source(name, text, value, measure(value))


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("duplicate key")
    return mapping


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("not a JSON number")
    return number


def measure(value: Any) -> int:
    """How many values there are. Raises ValueError where they are nested too deep.

    One under very long keys counts as several, since its pointer holds them all.
    """
    size, level = 0, [(value, 0)]
    for _ in range(MAX_DEPTH + 1):
        size += sum(1 + length // 500 for _, length in level)
        level = [
            (inner, length + len(key))
            for outer, length in level
            if isinstance(outer, dict | list)
            for key, inner in (outer.items() if isinstance(outer, dict) else zip(repeat(""), outer))
        ]
        if not level:
            return size
    raise ValueError("too deep")
