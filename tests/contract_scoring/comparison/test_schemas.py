import pytest

from contract_scoring.comparison import compare, worst_effect
from tests.contract_scoring.contract.writing import carrying, ref

TEXT, NUMBER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}
SAME, UNKNOWN = ("same", "same"), ("unclassified", "unclassified")
WIDER, NARROWER = ("loosened", "loosened"), ("breaking", "additive")
BOTH = ("breaking", "loosened")


def thing(*required, **properties):
    return {"type": "object", "required": list(required), "properties": properties}


def tagged(tag, **properties):
    return thing("kind", kind={"const": tag}, **properties)


CLOSED = {"additionalProperties": False}
# base, revision, and the verdicts in a request and in a response
CASES = {
    "wording": (TEXT, TEXT | {"description": "d", "example": "e", "x-a": 1}, SAME),
    "nullable as a union": (TEXT | {"nullable": True}, {"anyOf": [TEXT, NULL]}, SAME),
    "types as a union": ({"type": ["string", "integer"]}, {"oneOf": [NUMBER, TEXT]}, SAME),
    "enum as constants": ({"enum": [1, "a"]}, {"oneOf": [{"const": "a"}, {"const": 1.0}]}, SAME),
    "integer bound": (NUMBER | {"exclusiveMinimum": 0}, NUMBER | {"minimum": 1}, SAME),
    "idle keywords": (TEXT, TEXT | {"minLength": 0, "maximum": 3}, SAME),
    "split": (thing("a", a=TEXT, b=TEXT), {"allOf": [thing(b=TEXT), thing("a", a=TEXT)]}, SAME),
    "patterns in turn": (
        {"allOf": [{"pattern": "a"}, {"pattern": "b"}]},
        {"allOf": [{"pattern": "b"}, {"pattern": "a"}]},
        SAME,
    ),
    "tagged union": (
        {"oneOf": [tagged("a"), tagged("b")]},
        {"anyOf": [tagged("b"), tagged("a")]},
        SAME,
    ),
    "emptied": (thing("a", a=TEXT), {}, WIDER),
    "nullable": (TEXT, TEXT | {"nullable": True}, WIDER),
    "integer to number": (NUMBER, {"type": "number"}, WIDER),
    "int32 to int64": (NUMBER | {"format": "int32"}, NUMBER | {"format": "int64"}, WIDER),
    "enum dropped": (TEXT | {"enum": ["a"]}, TEXT, WIDER),
    "format dropped": (TEXT | {"format": "date"}, TEXT, WIDER),
    "step halved": ({"multipleOf": 0.2}, {"multipleOf": 0.1}, WIDER),
    "opened": (thing(a=TEXT) | CLOSED, thing(a=TEXT), WIDER),
    "branch added": ({"oneOf": [tagged("a")]}, {"oneOf": [tagged("a"), tagged("b")]}, WIDER),
    "overlap allowed": ({"oneOf": [thing("a"), thing()]}, {"anyOf": [thing("a"), thing()]}, WIDER),
    "a property named like wording": (thing(title=TEXT), thing(title={}), WIDER),
    "now required": (thing(a=TEXT), thing("a", a=TEXT), NARROWER),
    "unique": ({"type": "array"}, {"type": "array", "uniqueItems": True}, NARROWER),
    "closed and shrunk": (thing(a=TEXT, b=TEXT) | CLOSED, thing(a=TEXT) | CLOSED, NARROWER),
    "true is not 1": ({"enum": [1]}, {"enum": [True]}, BOTH),
    "other format": (TEXT | {"format": "date"}, TEXT | {"format": "date-time"}, BOTH),
    "other pattern": (TEXT | {"pattern": "a"}, TEXT | {"pattern": "[a]"}, UNKNOWN),
    "inside not": ({"not": TEXT}, {"not": TEXT | {"minLength": 1}}, UNKNOWN),
    "unknown keyword": (TEXT, TEXT | {"contentEncoding": "base64"}, UNKNOWN),
    "field added": (thing(a=TEXT), thing(a=TEXT, b=TEXT), ("additive", "loosened")),
    "field only required": (thing(a=TEXT), thing("b", a=TEXT), BOTH),
    "declared open": (
        thing(a=TEXT),
        thing(a=TEXT) | {"additionalProperties": True},
        ("same", "loosened"),
    ),
    "default": (NUMBER | {"default": 1}, NUMBER | {"default": 2}, ("unclassified", "same")),
    "read-only": (thing(a=TEXT), thing(a=TEXT | {"readOnly": True}), ("loosened", "same")),
    "secret exposed": (thing(a=TEXT | {"writeOnly": True}), thing(a=TEXT), ("same", "loosened")),
    "narrower among overlapping": (
        {"oneOf": [TEXT | {"minLength": 2}, TEXT | {"maxLength": 5}]},
        {"oneOf": [TEXT | {"minLength": 3}, TEXT | {"maxLength": 5}]},
        ("breaking", "unclassified"),
    ),
}


@pytest.mark.parametrize(("base", "revision", "expected"), CASES.values(), ids=CASES)
def test_the_effect_of_a_schema_edit_depends_on_its_direction(base, revision, expected):
    verdicts = tuple(
        worst_effect(compare(carrying(base, direction), carrying(revision, direction)))
        for direction in ("request", "response")
    )
    assert verdicts == expected


def test_an_edit_to_a_subtype_that_only_a_discriminator_names_is_seen():
    pet = thing("kind", kind=TEXT) | {"discriminator": {"propertyName": "kind"}}
    base, revision = (
        carrying(ref("Pet"), "response", Pet=pet, Cat={"allOf": [ref("Pet"), thing(lives=lives)]})
        for lives in (NUMBER, {})
    )
    assert worst_effect(compare(base, revision)) == "loosened"


def test_an_edit_at_the_end_of_a_long_chain_is_found():
    chain = {f"S{n}": thing(a=ref(f"S{n + 1}"), b=ref(f"S{n + 1}")) for n in range(1500)}
    base, revision = (carrying(ref("S0"), "request", **chain, S1500=end) for end in (TEXT, {}))
    assert {change.pointer for change in compare(base, revision)} == {
        "#/components/schemas/S1500/type"
    }


def test_a_schema_with_endless_combinations_is_unclassified(monkeypatch):
    monkeypatch.setattr("contract_scoring.comparison.schemas.BASE_STEPS", 1000)
    chain = {f"S{n}": thing(a=ref(f"S{n + 1}"), b=ref(f"S{n + 1}")) for n in range(1, 30)}
    chain["S0"] = thing(a={"allOf": [ref("S0"), ref("S1")]}, b=ref("S0"))
    base, revision = (carrying(ref("S0"), "request", **chain, S30=end) for end in (TEXT, {}))
    assert [change.effect for change in compare(base, revision)] == ["unclassified"]
