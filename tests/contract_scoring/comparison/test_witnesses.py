import pytest

from contract_scoring.comparison import compare, worst_effect
from tests.contract_scoring.contract.writing import carrying


def verdict(old, new, direction, **rest):
    sides = (carrying({"type": "string", "pattern": one} | rest, direction) for one in (old, new))
    return worst_effect(compare(*sides))


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ("^[a-z]+$", "^[a-z_]+$"),
        (r"^\d{13}$", r"^\d{10,13}$"),
        ("^[A-Z]{1,40}$", "^[A-Z]{1,80}$"),
        ("^(new|paid)$", "^(new|paid|void)$"),
        (r"^ORD-\d+$", r"ORD-\d+"),
        ("^[a-zA-Z]+$", r"^\p{L}+$"),
        ("^[^/,]+$", "^[^/]+$"),
    ],
)
def test_a_string_that_tells_patterns_apart_gives_the_effect(narrow, wide):
    assert verdict(narrow, wide, "response") == "loosened"
    assert verdict(wide, narrow, "request") == "breaking"
    assert verdict(wide, narrow, "response") == "unclassified"


def test_a_string_that_the_rest_of_the_schema_refuses_is_no_witness():
    assert verdict("^a{1,5}$", "^a{1,9}$", "response", maxLength=5) == "unclassified"


def test_a_change_to_a_pattern_that_cannot_be_compiled_is_unclassified():
    assert verdict("^a$", "(", "response") == "unclassified"
