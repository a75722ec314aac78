"""A user's file, from bytes to text."""

import json
from collections.abc import Callable


def to_text(content: bytes, errors: str = "replace") -> str:
    """UTF-8, or the UTF-16 and UTF-32 that JSON and YAML allow. PowerShell writes UTF-16."""
    return content.decode(json.detect_encoding(content), errors)


def exact_text(content: bytes, name: object, refusal: Callable[[str], Exception]) -> str:
    """For a file in which a replaced character could change a result."""
    try:
        return to_text(content, "strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise refusal(f"{name}:{line}: is not UTF-8; save the file as UTF-8.") from None
