"""Filters, labels and `--against`, at their edges."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal.seeds import parse_seeds
from tests.reports.folders import driftbench, figures, prose, record, write


@pytest.mark.parametrize(
    ("text", "seeds"), [("3", [0, 1, 2]), ("3-5", [3, 4, 5]), (" 0 \u2013 0", [0])]
)
def test_seeds_are_a_count_or_a_range(text, seeds):
    assert list(parse_seeds(text)) == seeds


@settings(derandomize=True)
@given(st.text("0123-, \u00b2x", max_size=12))
def test_any_text_gives_seeds_or_says_what_would(text):
    try:
        found = parse_seeds(text)
    except ValueError as error:
        found = str(error)
    assert "such as 3-5" in found if isinstance(found, str) else found[0] >= 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--models", "m:one,m:tow"], 'no run has "m:tow"; choose from m:one'),
        (["--tasks", "shpo/*"], "shop/a"),
        (["--seeds", "5-3"], "rising range"),
        (["--seeds", "7-8"], "No run passes"),
        (["--label", "m:one"], "OLD=NEW"),
        (["--label", "m:1=x"], 'no model "m:1"'),
        (["--label", "m:one=m:two"], "two models one name"),
        (["--against", "."], "is in the report itself"),
    ],
)
def test_a_slip_is_refused(tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(write(tmp_path, [record(), record(model="m:two")]))
    result = driftbench("report", ".", *arguments)
    assert (result.code, complaint in result.err) == (2, True), result.err


def test_a_label_for_one_folder_keeps_two_settings_apart(tmp_path):
    a, b = (write(tmp_path / name, [record(attempt_hash=name)]) for name in "ab")
    assert "--label OLD@DIR=NEW" in driftbench("report", a, b).err
    cells = figures(a, b, "--label", f"m:one@{b}=again")["cells"]
    assert [cell["label"] for cell in cells] == ["again", "m:one"]
    assert "(a against b)" in figures(a, "--against", b)["against"]["differs_in"][0]


def test_against_pairs_two_lone_models_and_refuses_folders_with_nothing_in_common(tmp_path):
    a, b = write(tmp_path / "a", [record()]), write(tmp_path / "b", [record(model="m:two")])
    assert "m:one is compared with m:two" in prose(driftbench("report", a, "--against", b).out)
    other = write(tmp_path / "c", [record(seed=1)])
    assert "shares no scored run" in driftbench("report", a, "--against", other).err


def test_scaffolds_are_never_pooled(tmp_path):
    folders = [
        write(
            tmp_path / name,
            [
                record(
                    f"s/{n}", model, condition, solver=name, scaffold=f"{name}-1", attempt_hash=name
                )
                for n in range(2)
                for model in "ab"
                for condition in ("hidden", "editable")
            ],
        )
        for name in ("fixed", "shell")
    ]
    found = figures(*folders)
    assert {(cell["label"], cell["runs"]) for cell in found["cells"]} == {
        (label, 2) for label in ("a", "b", "a [shell]", "b [shell]")
    }
    assert {c["first"]["label"] for c in found["pooled_comparisons"]} == {
        "2 models pooled",
        "2 models pooled [shell]",
    }
