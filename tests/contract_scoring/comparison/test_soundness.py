"""Random schemas and edits, checked against a validator that knows nothing of the comparison."""

import copy
import random

import jsonschema_rs
from hypothesis import given, settings
from hypothesis import strategies as st

from contract_scoring.comparison import compare, worst_effect
from tests.contract_scoring.contract.writing import carried, carrying, ref

ATOMS = [None, True, False, -1, 0, 1, 2, 3, 4, 0.5, 1.5, "", "a", "b", "ab", "abc", "2020-01-01"]
FEW = [None, 0, 1, 1.5, "a", "ab", {}, {"a": 1}, {"b": "a"}, [], [1]]
VALUES = [
    *ATOMS,
    [],
    {},
    *([one] for one in ATOMS + FEW),
    *([one, other] for one in FEW[:5] for other in FEW[:5]),
    *({key: one} for key in "abc" for one in ATOMS + FEW),
    *({"a": one, key: other} for key in "bc" for one in FEW[:7] for other in FEW[:7]),
]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]
COUNTS = [end + what for end in ("min", "max") for what in ("Length", "Items", "Properties")]
BOUNDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]
SINGLE = ["items", "additionalProperties", "not", "if", "then", "else", "contains"]
SINGLE += ["propertyNames", "unevaluatedProperties", "unevaluatedItems"]
LISTS = ["allOf", "anyOf", "oneOf", "prefixItems"]
MAPS = ["properties", "patternProperties", "dependentSchemas"]


def keyword(rng, depth):
    def inner():
        return schema(rng, depth - 1)

    def member():
        return ref("Shared") if rng.random() < 0.15 else inner()

    plain = [
        ("type", rng.choice(TYPES)),
        ("type", rng.sample(TYPES, 2)),
        ("enum", rng.sample(ATOMS, rng.randint(1, 3))),
        ("const", rng.choice(ATOMS)),
        ("required", rng.sample("abc", rng.randint(1, 2))),
        (rng.choice(COUNTS), rng.randint(0, 2)),
        (rng.choice(BOUNDS), rng.choice([0, 1, 1.5, 2])),
        rng.choice(
            [
                ("pattern", rng.choice(["^a", "b$"])),
                ("format", rng.choice(["date", "uuid"])),
                ("multipleOf", rng.choice([0.5, 1, 2])),
                ("uniqueItems", rng.random() < 0.7),
                ("dependentRequired", {"a": [rng.choice("bc")]}),
                (rng.choice(["minContains", "maxContains"]), rng.randint(0, 2)),
            ]
        ),
    ]
    if depth <= 0 or rng.random() < 0.45:
        return rng.choice(plain)
    name = rng.choice([*SINGLE, *MAPS, *3 * [*LISTS, "properties", "additionalProperties"]])
    if name in LISTS:
        return name, [inner() for _ in range(rng.randint(1, 3))]
    if name == "properties":
        return name, {key: member() for key in rng.sample("abc", rng.randint(1, 2))}
    return name, {rng.choice("ab"): inner()} if name in MAPS else inner()


def schema(rng, depth):
    if rng.random() < 0.08:
        return rng.random() < 0.4
    return dict(keyword(rng, depth) for _ in range(rng.randint(1, 3)))


def nodes(node):
    if isinstance(node, dict) and "$ref" not in node:
        yield node
        for name, value in node.items():
            inner = [value] if name in SINGLE else value if name in LISTS else ()
            for one in value.values() if name in MAPS else inner:
                yield from nodes(one)


def edit(rng, schemas):
    """Drops, adds or moves a keyword. Moving is what catches a careless merge."""
    every = [node for root in schemas for node in nodes(root)]
    node, choice = rng.choice(every), rng.random()
    if choice < 0.3 and node:
        del node[rng.choice(list(node))]
    elif choice < 0.5 and node:
        name = rng.choice(list(node))
        moved = {name: node.pop(name)}
        node.setdefault(rng.choice(LISTS[:3]), []).append(moved)
    elif choice < 0.6 and (unions := [name for name in LISTS if name in node]):
        node[rng.choice(LISTS)] = node.pop(rng.choice(unions))
    else:
        node.update([keyword(rng, 1)])


def accepted(root, shared):
    document = root | {"components": {"schemas": {"Shared": shared}}}
    validator = jsonschema_rs.Draft202012Validator(document, validate_formats=True)
    return {n for n, value in enumerate(VALUES) if validator.is_valid(value)}


def pair(seed):
    rng = random.Random(seed)
    base = [dict([keyword(rng, 2), keyword(rng, 2)]), dict([keyword(rng, 1)])]
    revision = copy.deepcopy(base)
    edit(rng, revision)
    return base, revision


def check_edit(seed):
    """True if the edit changed what is accepted."""
    base, revision = pair(seed)
    before, after = accepted(*base), accepted(*revision)
    for direction in ("request", "response"):
        old, new = (carrying(root, direction, Shared=shared) for root, shared in (base, revision))
        verdict = worst_effect(compare(old, new))
        assert before == after or verdict != "same", (direction, base, revision)
        if direction == "response" and after - before:
            assert verdict in ("loosened", "unclassified"), (base, revision)
    return before != after


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_an_edit_that_changes_what_is_accepted_is_never_same(seed):
    changed = [check_edit(seed + n) for n in range(30)]
    assert any(changed)


def shuffled(node, rng, name=""):
    if isinstance(node, dict):
        return {key: shuffled(node[key], rng, key) for key in rng.sample(list(node), len(node))}
    if isinstance(node, list):
        items = [shuffled(item, rng) for item in node]
        return items if name in ("prefixItems", "allOf") else rng.sample(items, len(items))
    return node


def check_shuffle(seed):
    (root, shared), _ = pair(seed)
    rng = random.Random(seed)
    old = carrying(root, "response", Shared=shared)
    new = carrying(ref("Root"), "response", Root=shuffled(root, rng), Shared=shuffled(shared, rng))
    assert compare(old, new) == (), (root, shared)


@settings(max_examples=200)
@given(st.integers(0, 2**32))
def test_reordering_and_moving_to_a_component_is_same(seed):
    check_shuffle(seed)


def check_validation(seed):
    (root, shared), _ = pair(seed)
    contract = carrying(root, "request", Shared=shared)
    errors = [contract.errors(carried(contract), value, "request") for value in VALUES]
    assert {n for n, found in enumerate(errors) if not found} == accepted(root, shared), root
    for pointer in {error.pointer for found in errors for error in found}:
        assert contract.at(pointer) is not None or pointer.endswith("/const"), (root, pointer)


@given(st.integers(0, 2**32))
def test_validation_agrees_with_json_schema_and_points_into_the_contract(seed):
    check_validation(seed)
