"""How a parameter or a form's field is spelt as text, in each of OpenAPI's styles."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from contract_scoring.contract import Parameter
from contract_scoring.judging.shape import Shape
from contract_scoring.judging.values import ABSENT, is_json, parse_json

Texts = dict[str, list[str]]  # by name, in the order sent

MAX_BRACKETS = 8  # of a deepObject's key
_SEPARATORS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}
_IN_ONE_TEXT = ("simple", "label", "matrix")
_NUMBER = re.compile(r"[-+]?\d{1,400}(\.\d+)?([eE][-+]?\d{1,2})?", re.ASCII)


class Style(NamedTuple):
    name: str = "form"  # or "json", for a value that is one JSON text
    explode: bool = True

    @property
    def spreads(self) -> bool:
        """Each item or property is a pair of its own."""
        return self.explode and self.name not in _IN_ONE_TEXT

    @property
    def separator(self) -> str:
        exploded = {"label": ".", "matrix": ";"} if self.explode else {}
        return (_SEPARATORS | exploded).get(self.name, ",")


JSON_STYLE = Style("json", explode=False)


def style_of(parameter: Parameter) -> Style:
    if parameter.media_type and is_json(parameter.media_type):
        return JSON_STYLE
    return Style(parameter.style, parameter.explode)


def unspellable(shape: Shape, style: Style) -> str:
    """Why OpenAPI gives such a value no spelling in this style; empty where it has one."""
    if style == JSON_STYLE:
        return ""
    if style.name == "deepObject":
        return "" if shape.may_be("object") else "deepObject is defined only for objects"
    arrays = (one for one in (shape, *shape.branches()) if "array" in one.types)
    if any(one.item(0).may_be("object") or one.item(0).may_be("array") for one in arrays):
        return f"the {style.name} style has no spelling for nested values"
    return ""


def grouped(pairs: Iterable[tuple[str, str]]) -> Texts:
    groups: Texts = {}
    for name, text in pairs:
        groups.setdefault(name, []).append(text)
    return groups


def take(shape: Shape, style: Style, name: str, texts: Texts, others: Iterable[str] = ()) -> Any:
    """Removes the value's pairs from `texts`, where `others` are the names that are spoken for.

    ABSENT where it has none, and bytes where they are not in its style.
    """
    if style.name == "deepObject":
        keys = [key for key in texts if key.startswith(f"{name}[") and key.endswith("]")]
        if keys:
            return _nested(shape, {key[len(name) :]: texts.pop(key) for key in keys}, 1)
    elif style.spreads and shape.may_be("object"):
        names = {key for one in (shape, *shape.branches()) for key in one.names}
        free = not names or isinstance(shape.get("additionalProperties"), dict)
        spoken_for = {*others} - {name}
        keys = [key for key in texts if key not in spoken_for and (free or key in names)]
        if keys and (keys != [name] or name in names):
            return _object(shape, {key: texts.pop(key) for key in keys})
    return typed(shape, style, name, texts.pop(name)) if name in texts else ABSENT


def typed(shape: Shape, style: Style, name: str, texts: list[str]) -> Any:
    """The reading of a value's text that is kindest to whoever wrote it."""
    if style == JSON_STYLE:
        data = texts[-1].encode(errors="replace")
        return data if (value := parse_json(data)) is ABSENT else value
    readings = [one for bare in _bare(style, name, texts) for one in _readings(shape, *bare)]
    return best(shape, readings) if readings else texts[-1].encode(errors="replace")


def best(shape: Shape, readings: list[Any]) -> Any:
    def badness(reading: Any) -> tuple[bool, bool, int]:
        errors = shape.errors(reading)
        mistyped = any(error.keyword == "type" for error in errors)
        return bool(errors), mistyped, 0 if shape.may_hold(reading) else 1

    return min(readings, key=badness) if len(readings) > 1 else readings[0]


def spelt(style: Style, name: str, value: Any) -> list[tuple[str, str]]:
    """The pairs for a value. A path's or a header's style gives one."""
    if isinstance(value, bytes):
        return [(name, text_of(value))]
    if style == JSON_STYLE:
        return [(name, json.dumps(value, separators=(",", ":")))]
    if isinstance(value, dict) and style.name == "deepObject":
        return [p for key, inner in value.items() for p in spelt(style, f"{name}[{key}]", inner)]
    if isinstance(value, dict) and style.spreads:
        return [(key, text) for key, inner in value.items() for text in _texts(inner)]
    if style.spreads or style.name == "deepObject":
        return [(name, text) for text in _texts(value)]
    if isinstance(value, dict):
        joint = "=" if style.explode else style.separator
        pieces = [f"{key}{joint}{text_of(inner)}" for key, inner in value.items()]
    else:
        pieces = _texts(value)
    if style.name == "matrix" and style.explode:
        named = pieces if isinstance(value, dict) else [f"{name}={piece}" for piece in pieces]
        return [(name, "".join(f";{piece}" for piece in named))]
    prefix = {"label": ".", "matrix": f";{name}="}.get(style.name, "")
    return [(name, prefix + style.separator.join(pieces))]


def text_of(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value if isinstance(value, str) else json.dumps(value)


def _texts(value: Any) -> list[str]:
    return [text_of(item) for item in (value if isinstance(value, list) else [value])]


def _bare(style: Style, name: str, texts: list[str]) -> Iterator[tuple[str, list[str], bool]]:
    """Each way to read it without its style's marks: whole, in pieces, and whether as `k=v`."""
    text = texts[-1]
    if style.name == "label":
        if text.startswith("."):  # OpenAPI 3.0.3 and 3.1.0 show dots even without `explode`
            for separator in dict.fromkeys((style.separator, ".")):
                yield text[1:], text[1:].split(separator), style.explode
    elif style.name == "matrix":
        pieces = text.split(";")[1:] if text.startswith(";") else []
        own = [piece.partition("=")[2] for piece in pieces if piece.partition("=")[0] == name]
        if own and len(own) == len(pieces):
            yield own[-1], own if style.explode else own[-1].split(","), False
        elif pieces and style.explode:
            yield text, pieces, True
    elif style.spreads or style.name == "deepObject":
        yield text, texts, False
    else:
        yield text, [p for one in texts for p in one.split(style.separator)], style.explode


def _readings(shape: Shape, whole: str, pieces: list[str], keyed: bool) -> Iterator[Any]:
    if shape.types != ["array"] and not (keyed and whole.startswith(";")):
        yield from _scalars(whole)
    for branch in (shape, *shape.branches()):
        if "array" in branch.types:
            yield [best(branch.item(n), _scalars(piece)) for n, piece in enumerate(pieces)]
            yield from [[]] if pieces == [""] else []
    if not shape.may_be("object"):
        return
    if keyed and all("=" in piece for piece in pieces):
        yield _object(shape, grouped(piece.partition("=")[::2] for piece in pieces))
    elif not keyed and len(pieces) % 2 == 0:
        yield _object(shape, grouped(zip(pieces[::2], pieces[1::2], strict=True)))


def _scalars(text: str) -> list[Any]:
    if found := _NUMBER.fullmatch(text):
        return [text, float(text) if found[1] or found[2] else int(text)]
    return [text, text.lower() == "true"] if text.lower() in ("true", "false") else [text]


def _object(shape: Shape, texts: Mapping[str, list[str]]) -> dict[str, Any]:
    return {key: typed(shape.any_field(key), Style(), key, held) for key, held in texts.items()}


def _nested(shape: Shape, texts: Texts, depth: int) -> Any:
    """`texts` is keyed by what is left of each name, such as `[price][max]` or `[]`."""
    below: dict[str, Texts] = {}
    for brackets, held in texts.items():
        key, _, rest = brackets[1:].partition("]")
        below.setdefault(key, {}).setdefault(rest, []).extend(held)
    if [*below] == [""] or depth > MAX_BRACKETS:
        return typed(shape, Style(), "", [text for held in texts.values() for text in held])
    if shape.may_be("array") and all(map(str.isdigit, below)):
        return [_nested(shape.item(n), one, depth + 1) for n, one in enumerate(below.values())]
    return {key: _nested(shape.any_field(key), one, depth + 1) for key, one in below.items()}
