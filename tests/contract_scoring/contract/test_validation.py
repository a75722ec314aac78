import pytest

from tests.contract_scoring.contract.writing import carried, carrying, ref

SHARED = {
    "Word": {"type": "string", "enum": ["a"]},
    "User": {"properties": {"id": {"type": "integer", "readOnly": True}, "key": ref("Secret")}},
    "Secret": {"type": "string", "writeOnly": True},
    "Pet": {"required": ["kind"], "oneOf": [ref("Cat"), ref("Dog")]},
    "Cat": {"allOf": [ref("Pet"), {"properties": {"kind": {"enum": ["cat"]}}}]},
    "Dog": {"allOf": [ref("Pet"), {"properties": {"kind": {"enum": ["dog"]}}}]},
}
FULL_USER = {"allOf": [ref("User"), {"required": ["id", "key"]}]}


def errors(schema, value, direction="response", version="3.0.3"):
    contract = carrying(schema, direction, version, **SHARED)
    return contract.errors(carried(contract), value, direction)


@pytest.mark.parametrize(
    ("schema", "value", "keywords"),
    [
        ({"type": "string", "nullable": True}, None, []),
        ({"type": "string", "nullable": True}, 1, ["type"]),
        ({"allOf": [ref("Word")], "nullable": True}, None, []),
        ({"type": "string", "nullable": False}, None, ["type"]),
        ({"minimum": 0, "exclusiveMinimum": True}, 0, ["exclusiveMinimum"]),
        ({"maximum": 0, "exclusiveMaximum": False}, 0, []),
        ({"format": "date-time"}, "2024-01-01 10:00", ["format"]),
        ({"format": "isbn"}, "anything", []),
        ({"format": "int32"}, 2**31, ["format"]),
        ({"pattern": r"^[\p{L}\p{N} ]{1,255}$"}, "né 1", []),
        ({"pattern": "^[^]$"}, "ab", ["pattern"]),
        ({"dependentRequired": {"a": ["b", "b"]}}, {"a": 1}, ["dependentRequired"]),
        ({"multipleOf": 0.01}, 19.99, []),
        ({"type": "integer"}, True, ["type"]),
        ({"type": "string", "minLength": 1}, "\ud800", ["type"]),
        (ref("Pet"), {"kind": "cat"}, []),
        (ref("Pet"), {"kind": "eel"}, ["oneOf"]),
        (ref("Cat"), {}, ["required"]),
    ],
)
def test_values_are_judged_as_openapi_means(schema, value, keywords):
    assert [error.keyword for error in errors(schema, value)] == keywords


def test_the_siblings_of_a_ref_count_from_3_1():
    schema = ref("Word") | {"minLength": 2}
    assert not errors(schema, "a")
    assert errors(schema, "a", version="3.1.0")


def test_read_only_and_write_only_properties_travel_one_way():
    assert not errors(FULL_USER, {"key": "k"}, "request")
    assert not errors(FULL_USER, {"key": "k", "id": "ignored"}, "request")
    assert not errors(FULL_USER, {"id": 1})
    assert [error.path for error in errors(FULL_USER, {})] == [("id",)]
    (leak,) = errors(FULL_USER, {"id": 1, "key": "k"})
    assert leak[:3] == (("key",), "#/components/schemas/Secret/writeOnly", "writeOnly")


def test_an_error_gives_its_place_in_the_value_and_in_the_contract():
    item = {"nullable": True, "properties": {"$ref": ref("Word")}, "additionalProperties": False}
    found = errors({"items": item}, [None, {"$ref": "b", "x": 1, "y": 2}])
    schema = "#/paths/~1a/post/responses/200/content/application~1json/schema"
    assert {(error.path, error.pointer) for error in found} == {
        ((1, "$ref"), "#/components/schemas/Word/enum"),
        ((1, "x"), f"{schema}/items/additionalProperties"),
        ((1, "y"), f"{schema}/items/additionalProperties"),
    }


def test_flattening_merges_all_of_and_remembers_where_each_keyword_is():
    own = {"type": ["string", "null"], "maxLength": 9, "pattern": "a"}
    schema = own | {"allOf": [ref("Short"), {"pattern": "b"}]}
    contract = carrying(schema, "request", Short={"type": "string", "maxLength": 3})
    flat = contract.flatten(carried(contract))
    assert flat.keywords == {"type": ["string"], "maxLength": 3, "pattern": "a"}
    assert flat.pointers["maxLength"] == "#/components/schemas/Short/maxLength"
    assert flat.rest == ({"pattern": "b"},)
