"""The values that a request holds: JSON's own, files, and the lack of one."""

import json
from dataclasses import dataclass
from enum import Enum
from typing import Any

from contract_scoring.contract.operations import bare_media_type


class _Absent(Enum):
    ABSENT = "absent"


ABSENT = _Absent.ABSENT


@dataclass(frozen=True)
class Upload:
    """A file in a multipart body."""

    name: str
    media_type: str
    content: bytes


def is_json(media_type: str) -> bool:
    return bare_media_type(media_type).endswith(("/json", "+json"))


def parse_json(data: bytes) -> Any:
    """ABSENT where it is not JSON. NaN and Infinity, which Python would read, are not."""

    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        return json.loads(data, parse_constant=refuse)
    except (ValueError, RecursionError):
        return ABSENT


def as_json(value: Any, depth: int = 2) -> Any:
    """With each file as a string of one character a byte, as a schema describes it.

    A file is a body, a field, or an item of a field, so nothing deeper is looked at.
    """
    if isinstance(value, Upload | bytes):
        return (value if isinstance(value, bytes) else value.content).decode("latin-1")
    if depth and isinstance(value, dict):
        return {name: as_json(inner, depth - 1) for name, inner in value.items()}
    if depth and isinstance(value, list):
        return [as_json(inner, depth - 1) for inner in value]
    return value
