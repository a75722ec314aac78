"""Faults that show only across a whole contract, and would derail its users later.

A fault in a schema that no operation uses harms nobody, so there the keyword is dropped.
"""

from collections.abc import Iterable, Iterator

from contract_scoring.contract.bundled import BundledDocument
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
from contract_scoring.contract.patterns import patterns_of, portable_pattern
from contract_scoring.contract.pointers import Node, child, target_of
from contract_scoring.contract.validation import compile_schema

_UNIONS = ("anyOf", "oneOf")
_SAME_VALUE = ("allOf", *_UNIONS, "not", "if", "then", "else", "dependentSchemas")


def make_sound(bundle: BundledDocument) -> Index:
    index = Index(bundle.document)
    _untangle_subtypes(bundle, index)
    for schema, keywords, pointer, message in list(_bad_chains(bundle, index)):
        if id(schema) in index.used:
            raise bundle.error(pointer, message)
        for keyword in keywords:
            schema.pop(keyword, None)
    index.unusable_patterns.update(_unusable_patterns(bundle))
    if index.unusable_patterns:
        index.lenient.update(_lenient_schemas(bundle, index))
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


_Fault = tuple[Node, tuple[str, ...], str, str]  # schema, keywords at fault, pointer, message


def _unusable_patterns(bundle: BundledDocument) -> Iterator[tuple[str, str]]:
    seen: set[str] = set()
    large = 0
    for pointer, schema in bundle.schemas.items():
        for pattern in patterns_of(schema):
            if pattern in seen:
                continue
            seen.add(pattern)
            if len(seen) > MAX_PATTERNS:
                raise bundle.error(
                    pointer, f"more than {MAX_PATTERNS:,} different patterns; split the contract"
                )
            if _compiles(pattern, LARGE_PATTERN_BYTES):
                continue
            large += 1
            if large > MAX_LARGE_PATTERNS:
                yield pattern, f"it follows {MAX_LARGE_PATTERNS} other large or invalid ones"
            elif not _compiles(pattern, MAX_PATTERN_BYTES):
                yield pattern, "it is too large, or not in ECMAScript's syntax"


def _compiles(pattern: str, size_limit: int) -> bool:
    try:
        compile_schema({"pattern": portable_pattern(pattern)}, size_limit)
    except ValueError:
        return False
    return True


def _lenient_schemas(bundle: BundledDocument, index: Index) -> set[int]:
    holders: dict[int, list[int]] = {}
    pending = []
    for schema in bundle.schemas.values():
        for inner in _members(schema, index, SUBSCHEMAS):
            holders.setdefault(inner, []).append(id(schema))
        if any(pattern in index.unusable_patterns for pattern in patterns_of(schema)):
            pending.append(id(schema))
    lenient: set[int] = set()
    while pending:
        lenient.add(key := pending.pop())
        pending += holders.pop(key, ())
    return lenient


def _bad_chains(bundle: BundledDocument, index: Index) -> Iterator[_Fault]:
    """Bounds the schemas that apply to one value, so that other code may recurse through them."""
    members = {
        id(schema): _members(schema, index, _SAME_VALUE) for schema in bundle.schemas.values()
    }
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


def _members(schema: Node, index: Index, keywords: Iterable[str]) -> list[int]:
    members = [index.target(schema["$ref"])] if "$ref" in schema else []
    for keyword in schema.keys() & keywords:
        value, shape = schema[keyword], SUBSCHEMAS[keyword]
        members += [value] if shape == "one" else value.values() if shape == "map" else value
    return [id(member) for member in members if isinstance(member, dict)]
