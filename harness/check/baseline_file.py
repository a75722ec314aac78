"""The baseline of a service that someone else runs, kept in a file until the next check."""

import json
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from contract_scoring.contract import Contract, parse_contract
from contract_scoring.examples import Example
from contract_scoring.reference import Reference
from contract_scoring.scenario_file import Scenario
from contract_scoring.scoring import SCORER_VERSION
from harness.errors import InputError
from harness.files import read_file
from journal.disk import as_json, write_whole

FORMAT = 1
_KIND = "driftbench baseline"
_REMEDY = "save one from the unchanged service with --save-baseline"


class _Heading(Struct, frozen=True, kw_only=True):
    kind: str = _KIND
    format: int = FORMAT


class BaselineFile(_Heading, frozen=True, kw_only=True):
    """It has the contract and examples of its day, so that a change cannot bring its own."""

    scorer: str = SCORER_VERSION
    document: dict[str, Any]
    examples: tuple[Example, ...]
    baseline: Reference
    scenarios: tuple[Scenario, ...] = ()
    exclude: tuple[str, ...] = ()  # it knows nothing of these, so they stay out

    def contract(self, name: str) -> Contract:
        return parse_contract({name: json.dumps(self.document).encode()}, name)


def read_baseline(path: Path) -> BaselineFile:
    content = read_file(path, _REMEDY)
    try:
        heading = msgspec.json.decode(content, type=_Heading)
        if heading.format != FORMAT:
            raise InputError(
                f"{path}: has format {heading.format}, and this DriftBench reads {FORMAT}; "
                f"upgrade, or {_REMEDY}."
            )
        saved = msgspec.json.decode(content, type=BaselineFile)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not a whole baseline ({error}); {_REMEDY}.") from None
    if not saved.baseline.succeeded:
        raise InputError(f"{path}: no operation succeeded in it; {_REMEDY}.")
    return replace(saved, baseline=replace(saved.baseline, partial=saved.scorer != SCORER_VERSION))


def require_replaceable(path: Path) -> None:
    """A slip of the hand must not cost the contract, or any other file."""
    content = read_file(path, "name a file") if path.exists() else b""
    if content and f'"{_KIND}"'.encode() not in content:
        raise InputError(f"{path}: is not a baseline, and would be lost; choose another name.")


def write_baseline(path: Path, saved: BaselineFile) -> None:
    write_whole(path, as_json(saved))
