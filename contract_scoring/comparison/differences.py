"""The values that the comparison works with, and what each kind of difference does."""

from dataclasses import dataclass
from typing import Literal

from contract_scoring.contract import Direction
from contract_scoring.contract.flattening import value_key
from contract_scoring.verdict import Effect

# Whether the revision accepts more values, fewer, or names something that the base did not.
Sense = Literal["wider", "narrower", "declared", "unknown"]

EFFECTS: dict[Direction, dict[Sense, Effect]] = {
    "request": {
        "wider": "loosened",
        "narrower": "breaking",
        "declared": "additive",
        "unknown": "unclassified",
    },
    # An undocumented response field is drift, so declaring one permits what was forbidden.
    "response": {
        "wider": "loosened",
        "narrower": "additive",
        "declared": "loosened",
        "unknown": "unclassified",
    },
}


@dataclass(frozen=True)
class Difference:
    """Between two schemas, leaving aside the schemas inside them."""

    sense: Sense
    aspect: str  # what differs, without the detail: "maxLength", "property isbn"
    pointer: str
    message: str


@dataclass(frozen=True)
class Edit:
    """A change, with what it takes to recognise the same change in another comparison."""

    effect: Effect
    operation: str | None
    route: str
    part: str  # "request body", "response 200"
    path: str  # inside the part's value: "items[].price"
    aspect: str
    pointer: str
    message: str


def shown(value: object) -> str:
    text = value_key(value)
    return text if len(text) <= 80 else text[:77] + "..."
