"""Reads a pack of scenarios: the shipped one, or a folder that the user supplies."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.files import is_litter
from reports.layout.text import one_line
from suites.belief.format.ontology import ONTOLOGY, PACK, Ontology, ontology_for, read_ontology
from suites.belief.format.records import Item, Items, concepts_in
from suites.belief.format.shapes import (
    TEXT,
    Fields,
    Rejection,
    check_messages,
    check_truth,
    read_json,
    shown,
)

DIRECTIONS = ("up", "down", "up_then_down")


@dataclass(frozen=True)
class Scenario:
    id: str  # "shipped/NAME" or "supplied/NAME", so that two packs never share a name
    title: str
    path: Path
    messages: Items
    truth: Item
    ontology: Ontology


def load_pack(folder: Path | None = None, ontology: Path | None = None) -> list[Scenario]:
    try:
        if folder is None:
            if ontology:
                raise InputError("--ontology is for your own scenarios; add --scenarios DIR.")
            return [s for domain in sorted(PACK.glob("*/")) for s in _read(domain, "shipped", None)]
        inner = folder / "scenarios"
        return _read(inner if inner.is_dir() else folder, "supplied", ontology)
    except Rejection as fault:
        raise InputError(f"{fault.reason}.") from None


def json_files(folder: Path) -> list[Path]:
    found = (path for path in folder.iterdir() if path.suffix.lower() == ".json")
    return sorted(path for path in found if not is_litter(path.name))


def _read(folder: Path, pack: str, ontology: Path | None) -> list[Scenario]:
    if not folder.is_dir():
        raise InputError(f"{folder}: is no folder; give --scenarios a folder of scenario files.")
    files = {path: read_json(path, "MALFORMED_SCENARIO") for path in json_files(folder)}
    beside = [
        p for p, content in files.items() if isinstance(content, dict) and "concepts" in content
    ]
    above = [path for path in [folder.resolve().parent / ONTOLOGY] if path.is_file()]
    own = [read_ontology(path) for path in ([ontology] if ontology else beside + above)]
    scenarios: dict[str, Scenario] = {}
    for path in (path for path in files if path not in beside):
        try:
            scenario = _scenario(path, files[path], pack, own, only_own=ontology is not None)
        except Rejection as fault:
            raise InputError(
                f"{path}: {fault.reason}; see docs/belief.md for the format."
            ) from None
        if twin := scenarios.get(scenario.id):
            raise InputError(f'{path}: has the same "id" as {twin.path}; change one.')
        scenarios[scenario.id] = scenario
    if not scenarios:
        raise InputError(f"{folder}: holds no scenario; give --scenarios a folder of .json files.")
    return list(scenarios.values())


def _scenario(
    path: Path, content: Any, pack: str, own: Sequence[Ontology], *, only_own: bool
) -> Scenario:
    file = Fields(content, "scenario")
    messages, truth = file.get("messages"), file.get("ground_truth")
    check_messages(messages)
    check_truth(truth)
    for message in file.records("messages"):
        message.get("user", TEXT)
        message.get("assistant", TEXT)
    # The validator lets these pass, but each would hold every model's score down unseen.
    if not messages or not concepts_in(truth):
        raise InputError(f"{path}: needs messages, and a ground_truth that names a concept.")
    for change in truth.get("belief_changes", ()):
        if change["direction"] not in DIRECTIONS:
            wrong = shown(change["direction"])
            raise InputError(f"{path}: {wrong} is no direction; use {', '.join(DIRECTIONS)}.")
    for turn in truth.get("noise_turns", ()):
        if turn not in range(1, len(messages) + 1):
            raise InputError(f"{path}: noise turn {turn} is no turn; use 1 to {len(messages)}.")
    ontology = ontology_for(truth, own)
    if ontology is None or (only_own and ontology not in own):
        nearest = max(own, key=lambda o: len(o.keys() & set(concepts_in(truth))), default={})
        unknown = ", ".join(c for c in concepts_in(truth) if c not in nearest)
        raise InputError(
            f"{path}: no one ontology holds its concepts ({unknown}); correct the ids, "
            "put their ontology in the same folder, or pass --ontology."
        )
    name = one_line(file.get("id", TEXT, "") or path.stem)
    title = one_line(file.get("title", TEXT, ""))
    return Scenario(f"{pack}/{name}", title, path, messages, truth, ontology)
