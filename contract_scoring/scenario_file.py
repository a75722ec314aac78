"""Reads scenarios: calls in order, with values passed from one to the next."""

import difflib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urlsplit

import jsonpath

from contract_scoring.contract.reading import Source, read_source
from contract_scoring.errors import ContractError
from contract_scoring.example_file import Example, as_text, parse_example
from contract_scoring.judging.call import leaves

MAX_CALLS = 1000  # of one scenario, with its repeats
COUNTER = "n"
HEADER = "header."
_PARTS = ("query", "headers", "body", "form-fields", "multipart-formdata")
_KEYS = ("request", "role", *_PARTS, "status", "save", "repeat")
_VARIABLE = re.compile(r"\$\{(\w+)\}")


@dataclass(frozen=True)
class ScenarioStep:
    where: str  # its file and line
    method: str
    path: str
    parts: Mapping[str, Any]  # as in an example's request
    role: str
    status: str  # "201", "2XX", "4XX", or empty for any that the contract documents
    save: Mapping[str, str]  # variable -> a JSONPath, or "header.NAME"
    repeat: int

    @property
    def variables(self) -> set[str]:
        texts = [self.path, *(v for _, v in leaves(dict(self.parts)) if isinstance(v, str))]
        return {name for text in texts for name in _VARIABLE.findall(text)}

    def example(self, values: Mapping[str, Any]) -> Example:
        """Raises `ContractError`."""
        if whole := _VARIABLE.fullmatch(self.path):
            path = "/" + "?".join(filter(None, urlsplit(str(values[whole[1]]))[2:4])).lstrip("/")
        else:
            path = _VARIABLE.sub(lambda found: quote(as_text(values[found[1]]), ""), self.path)
        request = {"method": self.method, "path": path, **_filled(dict(self.parts), values)}
        status = self.status if self.status not in ("", "2XX") else 200
        text = json.dumps({"http-request": request, "http-response": {"status": status}})
        try:
            return parse_example(self.where, text.encode(), "")
        except ContractError as error:
            raise ContractError(f"{self.where}:{str(error).split(':', 2)[2]}") from None


@dataclass(frozen=True)
class Scenario:
    name: str
    steps: tuple[ScenarioStep, ...]
    is_new: bool = False  # it is of what a task adds


def is_scenario(name: str) -> bool:
    path = PurePosixPath(name)
    litter = any(part.startswith((".", "~$")) or part == "__MACOSX" for part in path.parts)
    return path.suffix.lower() in (".yaml", ".yml") and not litter


def parse_scenarios(files: Mapping[str, bytes], *, is_new: bool = False) -> tuple[Scenario, ...]:
    """In order of name. Raises `ContractError`."""
    return tuple(
        Scenario(PurePosixPath(name).stem, tuple(_steps(read_source(name, files[name]))), is_new)
        for name in sorted(files)
    )


def load_scenarios(folder: Path) -> tuple[Scenario, ...]:
    """Those in `folder` and below it. Raises `ContractError`."""
    paths = [p for p in folder.rglob("*") if is_scenario(p.relative_to(folder).as_posix())]
    if not paths:
        raise ContractError(f"{folder}: holds no *.yaml scenarios; name the folder that does")
    try:
        return parse_scenarios({str(path): path.read_bytes() for path in paths})
    except OSError as error:
        raise ContractError(
            f"{error.filename}: cannot be read ({error.strerror}); repair or remove it"
        ) from None


def _steps(source: Source) -> Iterator[ScenarioStep]:
    entries = source.value.get("steps") if isinstance(source.value, dict) else None
    if not entries or not isinstance(entries, list):
        raise source.error("#/steps", 'a scenario needs "steps": a list, each with a "request"')
    _require_known(source, "#", source.value, ("description", "steps"))
    saved, calls = {COUNTER}, 0
    for index, entry in enumerate(entries):
        step = _step(source, f"#/steps/{index}", entry)
        for name in sorted(step.variables - saved):
            raise ContractError(
                f'{step.where}: ${{{name}}} has no value; "save" it in an earlier step'
            )
        step.example(dict.fromkeys(saved, "1"))
        saved |= step.save.keys()
        if (calls := calls + step.repeat) > MAX_CALLS:
            raise ContractError(f"{step.where}: over {MAX_CALLS} calls; split the scenario")
        yield step


def _step(source: Source, at: str, entry: Any) -> ScenarioStep:
    if not isinstance(entry, dict):
        raise source.error(at, 'a step is a mapping, such as "request: GET /books"')
    _require_known(source, at, entry, _KEYS)
    request = re.fullmatch(r"\s*([A-Za-z]+)\s+(/\S*|\$\{\w+\})\s*", str(entry.get("request")))
    if not request:
        raise source.error(f"{at}/request", '"request" is a method and a path: GET /books/${id}')
    status = str(entry.get("status") or "").upper()
    if not re.fullmatch(r"([2-5]\d\d|[24]XX)?", status):
        raise source.error(f"{at}/status", '"status" is a number from 200 to 599, 2XX or 4XX')
    repeat, save = entry.get("repeat", 1), entry.get("save") or {}
    if type(repeat) is not int or repeat < 1:
        raise source.error(f"{at}/repeat", '"repeat" is a whole number, 1 or more')
    if not isinstance(save, dict) or COUNTER in save or not all(map(_is_source, save.values())):
        raise source.error(
            f"{at}/save",
            f'"save" maps names other than {COUNTER} to a JSONPath or a header: '
            "{id: $.id, tag: header.ETag}",
        )
    return ScenarioStep(
        where=f"{source.name}:{source.line(at)}",
        method=request[1].upper(),
        path=request[2],
        parts={key: entry[key] for key in _PARTS if key in entry},
        role=str(entry.get("role") or ""),
        status=status,
        save=save,
        repeat=repeat,
    )


def _require_known(source: Source, at: str, mapping: dict[str, Any], keys: tuple[str, ...]) -> None:
    for key in (key for key in mapping if key not in keys):
        close = difflib.get_close_matches(key.lower(), keys, n=1)
        remedy = f'did you mean "{close[0]}"?' if close else f"use {', '.join(keys)}"
        raise source.error(f"{at}/{key}", f"unknown key {key!r}; {remedy}")


def _is_source(text: Any) -> bool:
    if not isinstance(text, str) or not text.startswith(("$", HEADER)):
        return False
    try:
        return text.startswith(HEADER) or bool(jsonpath.compile(text, strict=True))
    except jsonpath.JSONPathError:
        return False


def _filled(value: Any, values: Mapping[str, Any]) -> Any:
    """A variable that is a whole string keeps its type."""
    if isinstance(value, dict):
        return {key: _filled(inner, values) for key, inner in value.items()}
    if isinstance(value, list):
        return [_filled(inner, values) for inner in value]
    if not isinstance(value, str):
        return value
    if whole := _VARIABLE.fullmatch(value):
        return values[whole[1]]
    return _VARIABLE.sub(lambda found: as_text(values[found[1]]), value)
