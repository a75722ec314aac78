"""A user's file, from bytes to text."""

from collections.abc import Callable

import webencodings


def to_text(content: bytes, errors: str = "replace") -> str:
    """UTF-8, or the UTF-16 that a byte-order mark announces, as Windows PowerShell writes it."""
    return webencodings.decode(content, "utf-8", errors)[0]


def exact_text(content: bytes, name: object, refusal: Callable[[str], Exception]) -> str:
    """For a file in which a replaced character could change a result."""
    try:
        return to_text(content, "strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise refusal(f"{name}:{line}: is not UTF-8; save the file as UTF-8.") from None
