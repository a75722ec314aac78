import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contract_scoring.contract.reading import read_source
from harness.corpus.overlays import overlaid, overlay_between
from harness.errors import InputError

CONTRACT = b"paths:\n  /a: {get: {tags: [x, y, z]}, put: {tags: []}}\n  /b: {get: {tags: [y]}}\n"
TEXT = st.sampled_from(["a", "b", "/x/{id}", "200", "it's", 'q"', "é", "1e3", "no", "a\n b\n", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=10,
)
DOCUMENTS = st.dictionaries(st.sampled_from("ab"), VALUES)


def applied(folder, overlay, contract=CONTRACT):
    file = folder / "overlay.yaml"
    file.write_bytes(overlay)
    return read_source("result", overlaid(contract, "openapi.yaml", file)).value


def test_actions_update_copy_and_remove_in_order(tmp_path):
    overlay = """\
actions:
  - {target: "$..tags[?@ != 'z']", remove: true}
  - {target: $.paths.*.get, update: {tags: [é], deprecated: true}}
  - {target: "$.paths['/b']", copy: "$.paths['/a']"}
"""
    expected = {
        "/a": {"get": {"tags": ["z", "é"], "deprecated": True}, "put": {"tags": []}},
        "/b": {"get": {"tags": ["é", "z", "é"], "deprecated": True}, "put": {"tags": []}},
    }
    windows = overlay.replace("\n", "\r\n")
    for saved in (overlay.encode(), windows.encode("utf-8-sig"), windows.encode("utf-16")):
        assert applied(tmp_path, saved) == {"paths": expected}


@pytest.mark.parametrize(
    ("overlay", "expected"),
    [
        ("", "1: is not an overlay"),
        ("actions:\n  - update: {}", "2: is not an overlay"),
        ("actions:\n\t- x", "2: not valid YAML"),
        ("actions:\n  - {target: $.path, remove: true}", r"2: \$.path matches nothing"),
        ("actions:\n  - {target: $.paths, updat: {}}", "2: this action does nothing"),
        ("actions:\n  - {target: $.paths, copy: $.paths.*}", "2: .* matches 2 places"),
        ("actions:\n  - {target: '$.paths[', remove: true}", "2: "),
    ],
)
def test_a_mistake_gets_its_file_and_line(tmp_path, overlay, expected):
    with pytest.raises(InputError, match=f"overlay.yaml:{expected}"):
        applied(tmp_path, overlay.encode())


@given(before=DOCUMENTS, after=DOCUMENTS)
def test_the_overlay_between_two_documents_turns_one_into_the_other(
    tmp_path_factory, before, after
):
    old, new = json.dumps(before).encode(), json.dumps(after).encode()
    result = applied(tmp_path_factory.getbasetemp(), overlay_between(old, new, "edit"), old)
    assert json.dumps(result, sort_keys=True) == json.dumps(after, sort_keys=True)
