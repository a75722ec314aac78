"""OpenAPI contracts: reading them as people write them, and validating values against them."""

from contract_scoring.contract.dialect import Direction
from contract_scoring.contract.flattening import Flat
from contract_scoring.contract.links import Link
from contract_scoring.contract.loading import load_contract, parse_contract
from contract_scoring.contract.model import Contract
from contract_scoring.contract.operations import (
    Body,
    FieldEncoding,
    Media,
    Operation,
    Parameter,
    ResponseSpec,
    media_for,
)
from contract_scoring.contract.pointers import Schema, child
from contract_scoring.contract.validation import SchemaError

__all__ = [
    "Body",
    "Contract",
    "Direction",
    "FieldEncoding",
    "Flat",
    "Link",
    "Media",
    "Operation",
    "Parameter",
    "ResponseSpec",
    "Schema",
    "SchemaError",
    "child",
    "load_contract",
    "media_for",
    "parse_contract",
]
