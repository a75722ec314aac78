import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from suites.json_reply import find_object

FENCE, PROSE, ENVELOPE = "fence_wrapping", "json_extraction", "envelope_unwrapped"


@pytest.mark.parametrize(
    ("reply", "rescues"),
    [
        (' {"a": 1}\n', ()),
        ('{"a": 1, "b": "```"}', ()),
        ('```json\r\n{"a": 1, "b": "```"}\r\n```\n', (FENCE,)),
        ('````{"a": 1}````', (FENCE,)),
        ('Here:\n```json\n{"a": 1}\n```', (PROSE,)),
        ('```\n{"a": 1}\n```\nor\n```\n{"a": 2}\n```', (PROSE,)),
        ('Not {} or {x}, but {"a": 1}.', (PROSE,)),
        ('[{"a": 1}]', (PROSE,)),
        ('{"result": {"a": 1}, "ok": true}', (ENVELOPE,)),
        ('~~~\nSure! {"result": {"a": 1}}\n~~~', (FENCE, PROSE, ENVELOPE)),
    ],
)
def test_each_rescue_is_noted(reply, rescues):
    found = find_object(reply, ["a"])
    assert (found.value["a"], found.rescues) == (1, rescues)


def test_two_candidates_in_one_envelope_are_not_chosen_between():
    assert list(find_object('{"x": {"a": 1}, "y": {"a": 2}}', ["a"]).value) == ["x", "y"]


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "9",
        '{"a": NaN}',
        '{"a": 1,}',
        '{"a": [{"piece": 1}, {"pie',
        '{"a": 1, "b": "cut',
        "{'a': 1}",
        '{"a":' * 20_000,
        "`" * 50_000,
    ],
    ids=lambda reply: reply[:12],
)
def test_what_is_not_json_is_not_repaired(reply):
    assert find_object(reply, ["a"]) is None


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


@given(st.dictionaries(st.text(), VALUES), st.sampled_from([None, 0, 2]))
def test_members_agree_with_the_standard_parser(value, indent):
    found = find_object(json.dumps(value, indent=indent), value)
    assert (found.value, found.rescues) == (value, ())
    assert {member.key: json.loads(member.raw) for member in found.members} == value


@given(st.text('{}[]":,`a1 \n\\', max_size=30))
def test_raw_values_are_always_the_reply_s_own_text(reply):
    found = find_object(reply, ["a"])
    assert found is None or all(member.raw in reply for member in found.members)
