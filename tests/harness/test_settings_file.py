import pytest

from harness.errors import InputError
from harness.settings_file import Strict, parse_settings


class Sample(Strict):
    seeds: int = 1
    names: tuple[str, ...] = ()


def complaint(text):
    with pytest.raises(InputError) as refused:
        parse_settings(text.encode(), "a.yaml", Sample)
    return str(refused.value)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("seeds:\u00a02\n\n# more\nnames: [a]\n", "Line 1 holds U+00A0 (no-break space)"),
        ("seeds:\u00a02\n", "U+00A0"),
        ("names: [a]\nse\u200beds: 2\n", "Line 2 holds U+200B (zero width space)"),
        ("seeds: \u201c2\u201d\n", "left double quotation mark"),
        ("names:\n\t- a\n", "(tab)"),
    ],
)
def test_an_error_names_the_odd_character_that_it_met(text, named):
    assert named in complaint(text)


def test_a_character_in_a_comment_or_another_value_is_not_blamed():
    assert "U+" not in complaint("names: [a\u2014b]\nseeds: two # \u201c2\u201d\n")
