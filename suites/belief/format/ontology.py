"""Ontologies: the shipped ones, and which of them a scenario is written on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from suites.belief.format.records import Item, concepts_in
from suites.belief.format.shapes import OBJECT, TEXT, Fields, Rejection, read_json

PACK = Path(__file__).resolve().parents[1] / "pack"
ONTOLOGY = "ontology.json"
V1 = PACK / "career" / ONTOLOGY


@dataclass(frozen=True)
class Concept:
    id: str
    label: str
    description: str


Ontology = dict[str, Concept]


def read_ontology(path: Path) -> Ontology:
    content = read_json(path, "MALFORMED_SCENARIO")
    try:
        concepts = Fields(content, "ontology").get("concepts", OBJECT)
        entries = {key: Fields(entry, f"concepts.{key}") for key, entry in concepts.items()}
        return {
            key: Concept(key, e.get("canonical_label", TEXT, key), e.get("description", TEXT, ""))
            for key, e in entries.items()
        }
    except Rejection as fault:
        raise Rejection("MALFORMED_SCENARIO", f"{path}: {fault.reason}") from None


@cache
def shipped_ontologies() -> tuple[Ontology, ...]:
    paths = dict.fromkeys([V1, *sorted(PACK.glob(f"*/{ONTOLOGY}"))])
    return tuple(map(read_ontology, paths))


def ontology_for(truth: Item, own: Iterable[Ontology] = ()) -> Ontology | None:
    """The format does not name a scenario's ontology: take the first that holds its truth."""
    named = set(concepts_in(truth))
    return next((o for o in (*own, *shipped_ontologies()) if named <= o.keys()), None)
