"""Valid values made from a schema: the same ones on every run."""

import math
import re
import string
from collections.abc import Iterator, Sequence
from decimal import Decimal
from random import Random
from typing import Any

from rstr.xeger import Xeger

from contract_scoring.judging.shape import Shape

MAX_DEPTH = 8
MAX_LENGTH = 20_000  # of a string; longer bounds are left unprobed
MAX_ITEMS = 200

_FORMATS = {
    "date": "2031-05-06",
    "date-time": "2031-05-06T07:08:09Z",
    "time": "07:08:09Z",
    "duration": "PT1H",
    "email": "probe@example.com",
    "hostname": "example.com",
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
    "uri": "https://example.com/probe",
    "url": "https://example.com/probe",
    "uri-reference": "/probe",
    "uuid": "3f2b8c1e-7a4d-4e9b-8c6f-1d2e3f4a5b6c",
    "byte": "cHJvYmU=",
    "password": "Probe-pass-1234",
}
# Services check many a field for what its name says, where the schema says only "string". Each
# pattern is for the end of the name, in snake case.
_BY_NAME = {
    r"e_?mail(_address)?": _FORMATS["email"],
    r"url|uri|website|homepage|link|href|webhook": _FORMATS["uri"],
    r"password|passphrase": _FORMATS["password"],
    r"uuid|guid": _FORMATS["uuid"],
    r"(phone|mobile|telephone)(_number)?": "+12025550123",
    r"birth_?(date|day)|date_of_birth|dob": "1990-05-06",
    r"date|day": _FORMATS["date"],
    r"(?<=_)at|timestamp|date_?time": _FORMATS["date-time"],
    r"time_?zone|tz": "UTC",
    r"currency(_code)?": "USD",
    r"country(_code)?": "US",
    r"lang|language|locale": "en",
    r"colou?r": "#336699",
    r"(zip|postal|post)_?code|zip": "12345",
    r"ip(_address)?": _FORMATS["ipv4"],
    r"host_?name|domain": _FORMATS["hostname"],
}
_LATER = re.compile(
    r"(^|_)(ends?|to|until|check_?out)(_|$)"
)  # than the date that it is paired with


def sample(shape: Shape, *, full: bool = False, depth: int = 0, name: str = "") -> Any:
    """A value that the shape accepts, if one can be found. `full` adds the optional fields."""
    first = None
    for count, value in enumerate(_candidates(shape, full, depth, name)):
        if shape.accepts(value := _tagged(shape, value)):
            return value
        first = first if count else value
    return first


def written_examples(shape: Shape) -> list[Any]:
    listed = [value for of in shape.every("examples") if isinstance(of, list) for value in of]
    return [*shape.every("example"), *listed]


def writable_names(shape: Shape) -> list[str]:
    names = dict.fromkeys([*shape.names, *shape.required])
    return [name for name in names if not shape.field(name).get("readOnly")]


def bounds(shape: Shape) -> tuple[Any, Any, Any]:
    """The least and the greatest valid number (None where open), and the step between numbers."""
    whole = "number" not in shape.types
    step = Decimal(str(shape.get("multipleOf", 1 if whole else 0.01)))

    def edge(keyword: str, inward: int) -> Any:
        edges = []
        for name in (keyword, f"exclusive{keyword.capitalize()}"):
            value = shape.get(name)
            if type(value) in (int, float) and math.isfinite(value):
                steps = Decimal(str(value)) / step * inward
                if name != keyword:
                    steps = Decimal(math.floor(steps) + 1)
                elif whole or shape.get("multipleOf"):
                    steps = Decimal(math.ceil(steps))
                edges.append(steps * step)
        return number(max(edges) * inward) if edges else None

    return edge("minimum", 1), edge("maximum", -1), number(step)


def number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def plus(value: float, step: float) -> int | float:
    """A sum without binary noise, so that 0.1 and 0.2 make 0.3."""
    return number(Decimal(str(value)) + Decimal(str(step)))


def resized(text: str, length: int) -> Iterator[str]:
    """Strings of this length that keep as much as they can of the text's form."""
    if not 0 <= length <= MAX_LENGTH:
        return
    spare = length - len(text)
    if spare <= 0:
        yield from (text[:length], text[len(text) - length :])
    elif text:
        yield text + text[-1] * spare
        yield text[0] * spare + text
        if "@" in text:  # a mailbox and each label of a domain have limits of their own
            labels = ("a" * 40 + ".") * (spare // 41)
            yield text.replace("@", f"{'a' * (spare % 41)}@{labels}", 1)
    yield from (letter * length for letter in "aA1")


def items(shape: Shape, start: Sequence[Any], count: int, depth: int = 0) -> list[Any]:
    """`count` items that begin with `start`, different from each other where that is possible."""
    found = list(start[:count])
    while len(found) < count:
        inner = shape.item(len(found))
        reuse = found and not shape.get("prefixItems")
        model = found[0] if reuse else sample(inner, depth=depth + 1)
        others = (model, *inner.get("enum", ()), varied(model, len(found)))
        found.append(next((v for v in others if v not in found and inner.accepts(v)), model))
    return found


def varied(value: Any, serial: int) -> Any:
    """Another value of the same form, a different one for each serial number."""
    if type(value) in (int, float):
        return plus(value, serial)
    if not isinstance(value, str):
        return value
    if re.match(r"\d{4}-\d\d-\d\d", value):
        return f"{int(value[:4]) + 4 * (serial % 1000):04}{value[4:]}"  # keeps a leap day valid
    head, at, domain = value.partition("@")
    letters = list(head)
    alphabets = [string.digits]
    if sum(map(str.isdigit, head)) < 3:  # otherwise its letters are likely a fixed prefix
        alphabets += [string.ascii_lowercase, string.ascii_uppercase]
    for index in reversed(range(len(letters))):
        for alphabet in alphabets:
            if letters[index] in alphabet:
                serial, place = divmod(alphabet.index(letters[index]) + serial, len(alphabet))
                letters[index] = alphabet[place]
                break
    return "".join(letters) + at + domain


def _tagged(shape: Shape, value: Any) -> Any:
    """With the discriminator's name for its alternative, where no enum has given one."""
    discriminator = shape.get("discriminator")
    if not isinstance(value, dict) or not isinstance(discriminator, dict):
        return value
    key = discriminator.get("propertyName", "")
    tags = {str(to).rpartition("/")[2]: tag for tag, to in discriminator.get("mapping", {}).items()}
    alternatives = [
        one
        for of in (*shape.every("oneOf"), *shape.every("anyOf"))
        for one in of
        if isinstance(one, dict)
    ]
    names = [one["$ref"].rpartition("/")[2] for one in alternatives if "$ref" in one]
    for name in names or tags:
        other = value | {key: tags.get(name, name)}
        if shape.fitted(other).accepts(other):
            return other
    return value


def _candidates(shape: Shape, full: bool, depth: int, name: str) -> Iterator[Any]:
    yield from (v for v in written_examples(shape) if not isinstance(v, dict) and v is not None)
    yield from (value for value in shape.every("default") if value not in (None, "", [], {}))
    yield from (value for value in shape.get("enum", ()) if value is not None)
    if depth > MAX_DEPTH:
        return
    for branch in shape.branches():
        if branch.schema is not shape.schema and branch.types != ["null"]:
            yield from branch.get("enum", ())
            yield from _of_type(branch, full, depth + 1, name)
    yield from _of_type(shape, full, depth, name)


def _of_type(shape: Shape, full: bool, depth: int, name: str) -> Iterator[Any]:
    implied = "object" if shape.names or shape.required else "string"
    for kind in [kind for kind in shape.types if kind != "null"] or [implied]:
        if kind == "object":
            wanted = [n for n in writable_names(shape) if full or n in shape.required]
            yield {n: sample(shape.field(n), depth=depth + 1, name=n) for n in wanted}
            if not full and not depth:
                yield from _of_type(shape, True, depth, name)
        elif kind == "array":
            least = min(shape.get("minItems", 0), MAX_ITEMS)
            yield items(shape, [], max(least, 1 if depth < MAX_DEPTH / 2 else 0), depth)
            yield []
        elif kind == "boolean":
            yield True
        elif kind == "string":
            yield from _strings(shape, name)
        else:
            low, high, step = bounds(shape)
            yield from (value for value in (1, low, high, step) if value is not None)


def _strings(shape: Shape, name: str) -> Iterator[str]:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-. ]", "_", name).lower()
    by_name = (text for ending, text in _BY_NAME.items() if re.search(f"(^|_)({ending})$", words))
    text = _FORMATS.get(shape.get("format"), "probe")
    if not shape.get("pattern") and shape.get("format") not in _FORMATS:
        yield from by_name
    yield from [text.replace("-05-06", "-05-08")] if _LATER.search(words) else []
    yield text
    lengths = [*shape.every("minLength"), *shape.every("maxLength")]
    for pattern in shape.every("pattern"):
        for seed in range(12):
            try:
                matching = Xeger(_Plain(seed), star_plus_limit=8).xeger(pattern)
            except (re.error, KeyError, IndexError, ValueError):  # beyond Python's dialect
                break
            yield matching
            yield from (fit for length in lengths for fit in resized(matching, length))
    yield from (fit for length in lengths for fit in resized(text, length))


class _Plain(Random):
    """Prefers letters and digits, and sorts them: a set's order differs between processes."""

    def choice(self, seq: Any) -> Any:
        if all(isinstance(option, str) for option in seq):
            seq = sorted([c for c in seq if c.isascii() and c.isalnum()] or seq)
        return super().choice(seq)

    def randint(self, a: int, b: int) -> int:
        return super().randint(min(max(a, 1), b), max(a, min(b, 12)))
