import pytest

from tests.contract_scoring.contract.writing import carried, carrying, ref

BAD = {"pattern": "("}


@pytest.mark.parametrize(
    ("pattern", "most"), [(r"^[\p{L}\p{N} ]{1,1000}$", 1000), ("^[^!]{1,65535}$", 65535)]
)
def test_a_long_counted_repeat_is_enforced(pattern, most):
    contract = carrying({"pattern": pattern}, "response")
    texts = ("é" * most, "é" * (most + 1), "a!", "")
    fits = [not contract.errors(carried(contract), text, "response") for text in texts]
    assert (fits, contract.unchecked) == ([True, False, False, False], ())


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (BAD, "a"),
        ({"not": ref("Bad")}, "a"),
        ({"oneOf": [BAD, {"type": "string"}]}, "a"),
        ({"if": BAD, "then": False}, "a"),
        ({"patternProperties": {"(": {}}, "additionalProperties": False}, {"a": 1}),
    ],
)
def test_a_pattern_that_cannot_be_compiled_refuses_nothing_and_is_listed(schema, value):
    contract = carrying(schema | {"maxLength": 1}, "response", Bad=BAD)
    assert not contract.errors(carried(contract), value, "response")
    assert contract.errors(carried(contract), "aa", "response")
    (line,) = contract.unchecked
    assert line.startswith('openapi.yaml:1: the pattern "(" is not checked')
