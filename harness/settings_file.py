"""Reads a YAML file that a person wrote into a model, or says which line is wrong and why."""

import difflib
import json
import re
import typing
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from contract_scoring.text import exact_text
from harness.errors import InputError
from harness.files import plain_text, read_file

M = TypeVar("M", bound=BaseModel)
_MAX_NODES = 100_000
# What a word processor or an input method makes of quotes, dashes, colons and commas.
_LOOKALIKES = "\u2018\u2019\u201c\u201d\u2013\u2014\u2212\uff1a\uff0c"
_FREE_FORM = ("extra", "body")  # no model says what the values under these are, so JSON does
_JSON_SCALAR = re.compile(r"true|false|-?(0|[1-9]\d{0,30})(\.\d+)?(e[-+]?\d\d?)?", re.I | re.A)
_CONTROLS = {"\t": "tab", "\r": "carriage return"}


class Strict(BaseModel):
    """A mistyped key is an error, never a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of an error about an unknown name: the nearest known one, or else all of them."""
    names = sorted(set(known))
    if nearest := difflib.get_close_matches(word, names, n=1):
        return f'did you mean "{nearest[0]}"?'
    return f"use one of: {', '.join(names[:20])}{', ...' if names[20:] else '.'}"


def read_settings(path: Path, shape: type[M], remedy: str) -> M:
    return parse_settings(read_file(path, remedy), str(path), shape)


def parse_settings(content: bytes, name: str, shape: type[M]) -> M:
    text = exact_text(plain_text(content), name, InputError)
    root = _compose(text, name)
    try:
        value = (None if root is None else _value(root, name, [_MAX_NODES])) or {}
        if isinstance(value, dict):  # a section whose entries are all commented out is absent
            value = {key: item for key, item in value.items() if item is not None}
        return shape.model_validate(value)
    except RecursionError:
        raise InputError(f"{name}: is nested too deeply; remove the circular alias.") from None
    except ValidationError as invalid:
        errors = invalid.errors()
        misspelt = {
            (*error["loc"][:-1], meant)
            for error in errors
            if error["type"] == "extra_forbidden"
            for meant in difflib.get_close_matches(
                str(error["loc"][-1]), _keys_at(shape, error["loc"][:-1]), n=1
            )
        }
        raise InputError(
            "\n".join(
                _complaint(name, text, _line(root, error["loc"]), _explain(error, shape))
                for error in errors
                if not (error["type"] == "missing" and error["loc"] in misspelt)
            )
        ) from None


def _complaint(name: str, text: str, line: int, problem: str, *, or_before: bool = False) -> str:
    """It names any character on that line that is invisible, or looks like another."""
    uncommented = (f" {one}".partition(" #")[0] for one in text.split("\n")[:line])
    filled = [(number, one) for number, one in enumerate(uncommented, 1) if one.strip(" ")]
    for number, content in filled[::-1][: 2 if or_before else 1]:
        for character in content:
            if character in _LOOKALIKES or not character.isprintable():
                called = _CONTROLS.get(character) or unicodedata.name(character, "control code")
                return (
                    f"{name}:{line}: {problem} Line {number} holds U+{ord(character):04X} "
                    f"({called.lower()}); type it again in plain characters."
                )
    return f"{name}:{line}: {problem}"


def _compose(text: str, name: str) -> yaml.Node | None:
    try:
        root: yaml.Node | None = yaml.compose(text, Loader=yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = (
            f"is not valid YAML ({error.problem}); indent with spaces, and put "
            'quotes around a value that holds ": " or starts with "*".'
        )
        # The parser may stumble only at the next key.
        raise InputError(_complaint(name, text, line, problem, or_before=True)) from None
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{name}: is not valid YAML ({error}); save it as plain text.") from None
    return root


def _value(node: yaml.Node, name: str, budget: list[int], typed: bool = False) -> object:
    """Scalars stay text and the model converts them, so `no` or `0123` is never misread."""
    budget[0] -= 1
    if budget[0] < 0:
        raise InputError(f"{name}: its aliases expand too far; write the values out.")
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, name, budget, typed) for item in node.value]
    if not isinstance(node, yaml.MappingNode):
        if (
            typed
            and isinstance(node, yaml.ScalarNode)
            and not node.style
            and _JSON_SCALAR.fullmatch(node.value)
        ):
            return json.loads(node.value.lower())
        return None if node.tag.endswith(":null") else node.value
    inherited: dict[str, object] = {}
    own: dict[str, object] = {}
    for key, item in node.value:
        free_form = key.value in _FREE_FORM and isinstance(item, yaml.MappingNode)
        value = _value(item, name, budget, typed or free_form)
        if key.value == "<<" and isinstance(value, dict):
            inherited.update(value)
        elif str(key.value) in own:
            raise InputError(
                f'{name}:{key.start_mark.line + 1}: "{key.value}" is given twice; keep one.'
            )
        else:
            own[str(key.value)] = value
    return inherited | own


def _line(node: yaml.Node | None, location: Sequence[str | int]) -> int:
    line = 0
    for step in location:
        if isinstance(node, yaml.MappingNode):
            for key, item in node.value:
                if key.value == step:
                    line, node = key.start_mark.line, item
                    break
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line if node else line
    return line + 1


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in typing.get_args(annotation):
        yield from _models_in(argument)


def _keys_at(shape: type[BaseModel], location: Sequence[str | int]) -> list[str]:
    for step in location:
        if field := shape.model_fields.get(str(step)):
            shape = next(_models_in(field.annotation), shape)
    return list(shape.model_fields)


def _explain(error: ErrorDetails, shape: type[BaseModel]) -> str:
    location = error["loc"]
    key = ".".join(step for step in location if isinstance(step, str) and not step.startswith("["))
    if error["type"] == "extra_forbidden":
        word = str(location[-1])
        return f'unknown key "{word}"; {suggestion(word, _keys_at(shape, location[:-1]))}'
    if error["type"] == "missing":
        return f'the key "{key}" is missing; add it.'
    if error["input"] is None:
        return f'"{key}" has no value; give it one, or remove it.'
    if error["type"] == "model_type":
        return f"{key or 'the file'} should hold `key: value` lines."
    message = error["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list")
    found = f', not "{error["input"]}"' if message.startswith("Input ") else ""
    sentence = f"{key + ': ' if key else ''}{message.removeprefix('Input ').rstrip('.')}{found}"
    return sentence if sentence.endswith("?") else f"{sentence}."
