"""Edits to a contract in the OpenAPI Overlay format, which need none of the contract's text."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

import jsonpath
import yaml
from pydantic import BaseModel, Field, ValidationError

from contract_scoring.contract.reading import Source, read_source
from contract_scoring.errors import ContractError
from harness.errors import InputError
from harness.files import read_file

Action = dict[str, Any]


class OverlayAction(BaseModel):
    target: str
    update: Any = None
    copy_from: str | None = Field(default=None, alias="copy")
    remove: bool = False


class OverlayFile(BaseModel):
    actions: list[OverlayAction]


class ContractDumper(yaml.SafeDumper):
    """Writes YAML as people do: no aliases, and paragraphs as blocks."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        # PyYAML would leave these bare, and YAML 1.2 reads them as numbers.
        if tag.endswith(":str") and re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?|0o[0-7]+", value):
            style = "'"
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _dump(value: object) -> bytes:
    return yaml.dump(
        value, Dumper=ContractDumper, sort_keys=False, allow_unicode=True, width=100
    ).encode()


def _read(name: str, content: bytes) -> Source:
    try:
        return read_source(name, content)
    except ContractError as error:
        raise InputError(str(error)) from None


def _merged(old: Any, update: Any) -> Any:
    if isinstance(old, list):
        return old + deepcopy(update if isinstance(update, list) else [update])
    if isinstance(old, dict) and isinstance(update, dict):
        return old | {key: _merged(old.get(key), value) for key, value in update.items()}
    return deepcopy(update)


def _apply(document: Any, action: OverlayAction) -> Any:
    # Backwards, so that removing an item does not move one that is still to be removed.
    places = sorted(
        {match.parts for match in jsonpath.finditer(action.target, document)}, reverse=True
    )
    if not places:
        raise ValueError(f"{action.target} matches nothing; correct it, or remove the action")
    update = action.update
    if action.copy_from:
        copied = jsonpath.findall(action.copy_from, document)
        if len(copied) != 1:
            raise ValueError(f"{action.copy_from} matches {len(copied)} places; name one")
        update = deepcopy(copied[0])
    elif not action.remove and "update" not in action.model_fields_set:
        raise ValueError("this action does nothing; give it `update`, `copy` or `remove: true`")
    holder = {"$": document}
    for place in places:
        *way, last = ("$", *place)
        parent: Any = holder
        for step in way:
            parent = parent[step]
        if action.remove:
            del parent[last]
        else:
            parent[last] = _merged(parent[last], update)
    return holder.get("$")


def overlaid(contract: bytes, name: str, file: Path) -> bytes:
    """The contract called `name` after the overlay in `file`, or as it is if there is none."""
    if not file.exists():
        return contract
    source = _read(str(file), read_file(file, "fix its permissions"))
    try:
        overlay = OverlayFile.model_validate(source.value)
    except ValidationError as invalid:
        line = source.line("/".join(["#", *map(str, invalid.errors()[0]["loc"])]))
        raise InputError(
            f"{file}:{line}: is not an overlay; list `actions`, each with a `target`."
        ) from None
    document = _read(name, contract).value
    for number, action in enumerate(overlay.actions):
        try:
            document = _apply(document, action)
        except (ValueError, jsonpath.JSONPathError) as error:
            cause = str(error).splitlines()[0]
            raise InputError(f"{file}:{source.line(f'#/actions/{number}')}: {cause}.") from None
    return _dump(document)


def _same_kind(one: object, other: object) -> bool:
    return all(isinstance(one, kind) == isinstance(other, kind) for kind in (dict, list))


def _step(key: str) -> str:
    plain = re.fullmatch(r"[A-Za-z_]\w*", key, re.ASCII)
    return f".{key}" if plain else f"[{json.dumps(key, ensure_ascii=False)}]"


def _actions(target: str, old: Any, new: Any) -> Iterator[Action]:
    if isinstance(old, dict):
        kept = [key for key in old if key in new and _same_kind(old[key], new[key])]
        for key in old:
            if key in kept:
                yield from _actions(target + _step(key), old[key], new[key])
            else:
                yield {"target": target + _step(key), "remove": True}
        if added := {key: value for key, value in new.items() if key not in kept}:
            yield {"target": target, "update": added}
    elif isinstance(old, list):
        paired = len(old) == len(new) and all(map(_same_kind, old, new))
        rest = [] if paired else list(new)
        gone = []
        for index, item in enumerate(old):
            if paired:
                yield from _actions(f"{target}[{index}]", item, new[index])
            elif rest and _dump(rest[0]) == _dump(item):
                del rest[0]
            else:
                gone.append(str(index))
        if gone:
            yield {"target": f"{target}[{','.join(gone)}]", "remove": True}
        if rest:
            yield {"target": target, "update": rest}
    elif (type(old), old) != (type(new), new):
        yield {"target": target, "update": new}


def overlay_between(before: bytes, after: bytes, name: str) -> bytes:
    """An overlay that makes `before` mean what `after`, the file called `name`, does."""
    old, new = _read(name, before).value, _read(name, after).value
    if not isinstance(new, dict):
        raise InputError(f"{name}: is not a contract; restore it.")
    info = {"title": "Edits to the published contract", "version": "1"}
    return _dump({"overlay": "1.1.0", "info": info, "actions": list(_actions("$", old, new))})
