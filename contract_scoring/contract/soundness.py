"""Faults that show only across a whole contract, and would derail its users later.

A fault in a schema that no operation uses harms nobody, so there the keyword is dropped.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from contract_scoring.contract.bundling import BundledDocument
from contract_scoring.contract.grammar import SUBSCHEMAS
from contract_scoring.contract.index import Index
from contract_scoring.contract.limits import (
    LARGE_PATTERN_BYTES,
    MAX_BRANCHES,
    MAX_CHAIN,
    MAX_LARGE_PATTERNS,
    MAX_PATTERN_BYTES,
    MAX_PATTERNS,
)
from contract_scoring.contract.patterns import portable_pattern
from contract_scoring.contract.pointers import Node, child, target_of
from contract_scoring.contract.validation import compile_schema

_UNIONS = ("anyOf", "oneOf")
_SAME_VALUE = ("allOf", *_UNIONS, "not", "if", "then", "else", "dependentSchemas")


def make_sound(bundle: BundledDocument) -> Index:
    index = Index(bundle.document)
    _untangle_subtypes(bundle, index)
    used = _used_nodes(index)
    for schema, keywords, pointer, message in [*_bad_chains(bundle, index), *_bad_patterns(bundle)]:
        if id(schema) in used:
            raise bundle.error(pointer, message)
        for keyword in keywords:
            schema.pop(keyword, None)
    return index


def _untangle_subtypes(bundle: BundledDocument, index: Index) -> None:
    """Pet is oneOf Cat, and Cat is allOf Pet: endless as written, but common and clear.

    Cat takes what Pet says apart from its list of subtypes.
    """
    for pointer, parent in list(bundle.schemas.items()):
        subtypes = [
            index.target(branch["$ref"])
            for union in _UNIONS
            for branch in parent.get(union, ())
            if isinstance(branch, dict) and "$ref" in branch
        ]
        links = [
            member
            for subtype in subtypes
            if isinstance(subtype, dict) and subtype is not parent
            for member in subtype.get("allOf", ())
            if isinstance(member, dict) and target_of(member.get("$ref", "")) == pointer
        ]
        if links:
            schemas = bundle.document.setdefault("components", {}).setdefault("schemas", {})
            name = f"Common{len(schemas)}"
            while name in schemas:
                name += "_"
            home = child("#/components/schemas", name)
            common = {k: v for k, v in parent.items() if k not in (*_UNIONS, "discriminator")}
            schemas[name] = bundle.schemas[home] = common
            index.place(common, pointer)
            for link in links:
                link["$ref"] = home


def _used_nodes(index: Index) -> set[int]:
    used: set[int] = set()
    pending: list[Any] = [index.document.get("paths"), index.document.get("webhooks")]
    while pending:
        node = pending.pop()
        if isinstance(node, dict | list) and id(node) not in used:
            used.add(id(node))
            pending += node.values() if isinstance(node, dict) else node
            if isinstance(node, dict) and str(node.get("$ref")).startswith("#/"):
                with suppress(LookupError):  # an example may hold any key
                    pending.append(index.target(node["$ref"]))
    return used


_Fault = tuple[Node, tuple[str, ...], str, str]  # schema, keywords at fault, pointer, message


def _bad_patterns(bundle: BundledDocument) -> Iterator[_Fault]:
    compiles: dict[str, bool] = {}
    large = 0
    for pointer, schema in bundle.schemas.items():
        patterns = [("pattern", schema["pattern"])] if "pattern" in schema else []
        patterns += [("patternProperties", key) for key in schema.get("patternProperties", ())]
        for keyword, pattern in patterns:
            if pattern not in compiles:
                small = _compiles(pattern, LARGE_PATTERN_BYTES)
                compiles[pattern], large = (
                    small or _compiles(pattern, MAX_PATTERN_BYTES),
                    large + (not small),
                )
            if len(compiles) > MAX_PATTERNS or large > MAX_LARGE_PATTERNS:
                raise bundle.error(
                    pointer,
                    f"more than {MAX_PATTERNS:,} different patterns, or {MAX_LARGE_PATTERNS} "
                    "large ones; use maxLength in place of long counted repeats",
                )
            if not compiles[pattern]:
                cause = (
                    f"the pattern {pattern!r:.100} is invalid or too large; "
                    "use ECMAScript's syntax, and maxLength in place of long counted repeats"
                )
                yield schema, (keyword,), child(pointer, keyword), cause


def _compiles(pattern: str, size_limit: int) -> bool:
    try:
        compile_schema({"pattern": portable_pattern(pattern)}, size_limit)
    except ValueError:
        return False
    return True


def _bad_chains(bundle: BundledDocument, index: Index) -> Iterator[_Fault]:
    """Bounds the schemas that apply to one value, so that other code may recurse through them."""
    members = {id(schema): _members(schema, index) for schema in bundle.schemas.values()}
    routes: dict[int, int] = {}
    waiting = members
    for _ in range(MAX_CHAIN):  # each round settles one more level; a cycle never settles
        settled = {
            key: 1 + sum(routes[member] for member in inner)
            for key, inner in waiting.items()
            if all(member in routes for member in inner)
        }
        routes |= {key: count for key, count in settled.items() if count <= MAX_BRANCHES}
        waiting = {key: inner for key, inner in waiting.items() if key not in routes}
    cause = (
        f"this schema is defined by itself, or by more than {MAX_CHAIN} levels or "
        f"{MAX_BRANCHES:,} branches of $ref and combinators; a schema may refer to itself only "
        "inside a property or an item"
    )
    faulty = [(at, schema) for at, schema in bundle.schemas.items() if id(schema) in waiting]
    for pointer, schema in sorted(faulty, key=lambda pair: not pair[0].startswith("#/components")):
        yield schema, ("$ref", *_SAME_VALUE), pointer, cause


def _members(schema: Node, index: Index) -> list[int]:
    members = [index.target(schema["$ref"])] if "$ref" in schema else []
    for keyword in schema.keys() & _SAME_VALUE:
        value, shape = schema[keyword], SUBSCHEMAS[keyword]
        members += [value] if shape == "one" else value.values() if shape == "map" else value
    return [id(member) for member in members if isinstance(member, dict)]
