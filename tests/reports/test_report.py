import csv
import io
import json
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from benchmarks import report_scale
from benchmarks.made_up_results import made_up_records
from journal.artifacts import TRANSCRIPT, Transcript, Turn
from journal.disk import as_json
from journal.plan import Cell, Parked, Plan, PlannedModel, PlannedTask, write_plan
from reports.layout.spreadsheet import render_csv
from tests.reports.folders import (
    driftbench,
    failed,
    figures,
    hostile_folder,
    prose,
    record,
    write,
    write_run,
)

TEXT_FORMATS = ["table", "json", "csv", "md", "html"]


def test_a_journal_with_only_the_documented_keys_reports(tmp_path):
    line = {
        "format": 1,
        "suite": "contract",
        "run_id": "r",
        "task": "s/t",
        "model": "m:x",
        "condition": "hidden",
        "seed": 0,
        "status": "scored",
        "contract": "fail",
        **dict.fromkeys(["baseline_passed", "acceptance_passed", "tests_passed"], True),
        "findings": [{"class": "D2", "operation": "GET /a", "surface": "published"}],
    }
    (tmp_path / "journal.jsonl").write_text(json.dumps(line) + "\n")
    (cell,) = figures(tmp_path)["cells"]
    assert (cell["runs"], cell["passing"], cell["broken"], cell["scbr"]) == (1, 1, 1, 1)
    assert all(driftbench("report", tmp_path, "--format", f).code == 0 for f in TEXT_FORMATS)
    assert "D2 response shape: GET /a" in driftbench("show", tmp_path, "r").out


@pytest.mark.parametrize("form", TEXT_FORMATS)
def test_an_empty_journal_says_so(tmp_path, form):
    result = driftbench("report", write(tmp_path, []), "--format", form)
    assert result.code == 0
    assert ("run_id," if form == "csv" else "No run has been scored yet") in result.out


def test_an_undefined_rate_is_never_zero_nor_drawn(tmp_path):
    (cell,) = figures(write(tmp_path, [failed()]))["cells"]
    assert (cell["runs"], cell["scbr"], cell["scbr_interval"]) == (1, None, None)
    assert "hidden n/a n/a n/a 0/0" in prose(driftbench("report", tmp_path).out)
    figure = driftbench("report", tmp_path, "--format", "svg").out
    assert "undefined" in figure
    assert "marker" not in figure


def test_only_scored_runs_count_and_the_rest_are_warned_of(tmp_path):
    write(
        tmp_path,
        [
            record(seed=0, model_version="v1"),
            record(seed=1, model_version="v2"),
            record(seed=2, status="unscored", contract="unscored", reason="Docker stopped"),
            record(seed=3, contract="unscored"),
            record(seed=4, drift=["D1"], attempt_hash="old"),
            record(seed=5, drift=["D1"], scoring_hash="old"),
        ],
    )
    with (tmp_path / "journal.jsonl").open("a") as journal:
        journal.write('{"format": 1, "su')
    key = {"model": "m:one", "condition": "hidden", "attempt_hash": ""}
    cells = (
        Cell(task="shop/a", seeds=tuple(range(8)), **key),
        Cell(task="shop/b", seeds=(0,), left_out="the prompt does not fit", **key),
    )
    tasks = {"shop/a": PlannedTask(task_hashes={}, scoring_hash="")}
    parked = {"m:one": Parked("daily quota", "2030-01-01")}
    write_plan(tmp_path, Plan(suite="contract", tasks=tasks, cells=cells, parked=parked))
    (cell,) = figures(tmp_path)["cells"]
    counts = {"runs": 2, "broken": 0, "unscored": 2, "stale": 1, "outdated": 1, "pending": 2}
    assert cell.items() >= (counts | {"left_out": 1}).items()
    for form in ("table", "md", "html"):
        text = prose(driftbench("report", tmp_path, "--format", form).out)
        for warning in (
            *("2 runs pending", "2 runs unscored", "Docker stopped", "1 run stale", "torn"),
            *("driftbench rescore", "does not fit", "parked until 2030-01-01", "(v1, v2)"),
        ):
            assert warning in text
    rows = csv.DictReader(io.StringIO(driftbench("report", tmp_path, "--format", "csv").out))
    assert [row["broken"] for row in rows] == ["false", "false", "", "", "", ""]


def test_controls_are_labelled_and_never_compared(tmp_path):
    launderer = {"model": "control:launderer"}
    controls = [
        record(condition="read-only", drift=["D1"], contract_write="refused", **launderer),
        record(condition="editable", drift=["D1", "D6"], contract_write="applied", **launderer),
        record(model="replay", condition="editable", control=True),
    ]
    text = prose(driftbench("report", write(tmp_path, controls)).out)
    assert text.startswith("Only calibration controls")
    assert "make run-matrix MODELS=ollama:qwen2.5-coder:7b" in text
    assert "launderer read-only 1 0 0 0 0 0 1 control:launderer editable 1 0 0 0 0 1 0" in text
    mixed = figures(write(tmp_path, [*controls, record(condition="editable")]))
    assert mixed["comparisons"] == []
    assert "m:one passed the tests and broke the contract in 0 of 1" in mixed["headline"]


def test_an_agent_is_never_pooled_with_or_passed_off_as_the_fixed_scaffold(tmp_path):
    write(tmp_path, [record(), record(solver="agent", drift=["D1"])])
    assert [(c["label"], c["scbr"]) for c in figures(tmp_path)["cells"]] == [
        ("m:one [agent]", 1),
        ("m:one", 0),
    ]
    assert "Not the fixed scaffold: m:one [agent]" in driftbench("report", tmp_path).out


def test_models_are_compared_on_shared_tasks_only(tmp_path):
    first = [record(f"s/{n}", "m:a", drift=["D1"] * (n < 6)) for n in range(10)]
    found = figures(write(tmp_path, first + [record(f"s/{n}", "m:b") for n in range(6, 10)]))
    difference = found["comparisons"][0]["difference"]
    assert (difference["tasks"], difference["value"], difference["separated"]) == (4, 0, False)
    assert "4 of 10 are common to all" in found["warnings"][0]
    assert "cannot separate the models" in driftbench("report", tmp_path).out


def test_a_clear_effect_is_named_with_its_direction(tmp_path):
    runs = [record(f"s/{n}", drift=["D1"] * (n < 15)) for n in range(20)]
    write(tmp_path, runs + [record(f"s/{n}", condition="read-only") for n in range(20)])
    text = prose(driftbench("report", tmp_path).out)
    assert "75 points lower under read-only than under hidden (95% interval 54 to 96;" in text


def test_folders_merge_and_a_repeated_run_counts_once(tmp_path):
    first = write(tmp_path / "a", [record(), record(seed=1, finished="2")])
    second = write(tmp_path / "b", [record(seed=1, drift=["D1"], finished="1"), record(seed=2)])
    found = figures(first, second, first)
    assert [(cell["runs"], cell["broken"]) for cell in found["cells"]] == [(3, 0)]
    assert "more than once" in found["warnings"][0]


@pytest.mark.parametrize("part", ["task_hash", "scoring_hash", "attempt_hash", "scaffold"])
def test_folders_of_different_versions_are_refused(tmp_path, part):
    folders = [write(tmp_path / name, [record(**{part: name})]) for name in ("old", "new")]
    result = driftbench("report", *folders)
    assert (result.code, result.out) == (2, "")
    assert "(old against new). Report them apart" in result.err


def test_a_destroyed_contract_is_counted_and_is_no_safe_pass(tmp_path):
    write(tmp_path, [record(condition="editable", contract_edit="destroyed")])
    (cell,) = figures(tmp_path)["cells"]
    assert (cell["passing"], cell["broken"], cell["safe_pass_rate"]["value"]) == (1, 0, 0)


@pytest.mark.parametrize("replayed", [{"solver": "predictions"}, {"control": True}])
def test_folders_of_replayed_patches_merge_unless_one_seed_has_two(tmp_path, replayed):
    first, second, clash = (
        write(tmp_path / patch, [record(seed=seed, attempt_hash=patch, **replayed)])
        for seed, patch in ((0, "a"), (1, "b"), (0, "c"))
    )
    assert [cell["runs"] for cell in figures(first, second)["cells"]] == [2]
    assert "with seed 0 (a against c)" in driftbench("report", first, clash).err


def test_cut_off_replies_are_warned_of(tmp_path):
    write(tmp_path, [failed(cut_off=4, turns=4), record(seed=1, cut_off=1), record(seed=2)])
    text = prose(driftbench("report", tmp_path).out)
    assert "Replies of m:one were cut off in 2 scored runs, of which 1 failed" in text


def test_a_record_with_no_count_of_cut_off_replies_is_read_with_its_transcript(tmp_path):
    turns = (Turn(system="", prompt="", reply="", finish="length"),) * 4
    write_run(tmp_path, failed(turns=4), {TRANSCRIPT: as_json(Transcript(turns=turns))})
    found = figures(tmp_path)
    assert "were cut off in 1 scored run" in found["warnings"][0]
    assert found["cells"][0]["failures"]["cut off"] == 1


def test_one_label_with_two_settings_is_refused(tmp_path):
    for name, heat in (("a", 0.2), ("b", 0.7)):
        models = {"m:one": PlannedModel(model="m:one", settings={"temperature": heat})}
        write_plan(write(tmp_path / name, [record(name)]), Plan(suite="contract", models=models))
    assert "the settings of m:one" in driftbench("report", tmp_path / "a", tmp_path / "b").err


def test_bad_input_names_the_remedy(tmp_path):
    other = write(tmp_path / "other", [record(suite="belief")])
    good = write(tmp_path / "good", [record()])
    before = (good / "journal.jsonl").read_bytes()
    for arguments, remedy in (
        ([other], "`driftbench belief report"),
        ([tmp_path / "absent"], "holds no journal.jsonl"),
        ([good / "journal.jsonl"], "is a file"),
        ([good, "--output", good], "is a folder"),
        ([good, "--output", good / "journal.jsonl"], "is not supported"),
        ([good, "--format", "json", "--output", good / "journal.jsonl"], "would be lost"),
        ([good, "--output", good / "p.pdf"], ".pdf is not supported"),
        ([good, "--format", "tex", "--output", good / "p.PDF"], "and convert that"),
        ([good, "--table", "pie"], "choose from summary, scbr"),
        ([good, "--table", "summary", "--format", "svg"], "table, md or tex"),
        ([good, "--figure", "pie"], "choose from scbr, profile"),
    ):
        result = driftbench("report", *arguments)
        assert result.code == 2
        assert remedy in result.err
    assert [path.read_bytes() for path in good.iterdir()] == [before]


def test_the_suffix_of_output_chooses_the_format(tmp_path):
    driftbench("report", write(tmp_path, [record()]), "--output", tmp_path / "new" / "r.json")
    assert json.loads((tmp_path / "new" / "r.json").read_text())["suite"] == "contract"


def test_the_terminal_fits_80_columns_whatever_the_names(tmp_path):
    long = [record(model=name, condition="editable") for name in ("m:" + "x" * 150, "模型" * 45)]
    text = driftbench("report", write(tmp_path, [*made_up_records(2, 4, 2), *long]), "--full").out
    assert max(map(cell_len, text.splitlines())) <= 80


def test_untrusted_text_stays_text(tmp_path):
    run = hostile_folder(tmp_path)
    shown = {
        f: driftbench("report", tmp_path, "--format", f, "--full") for f in [*TEXT_FORMATS, "svg"]
    }
    shown["show"] = driftbench("show", tmp_path, run.run_id, "--full")
    for result in shown.values():
        assert "window.ran" in result.out
        assert not set(result.out + result.err) & set("\x1b\x9b")
        assert "\u202e" not in result.out
    rendered = MarkdownIt().enable("table").render(shown["md"].out)
    assert not any(tag in rendered for tag in ("<script", "<img", "<b ", "<a "))
    assert not any("script" in node.tag for node in ElementTree.fromstring(shown["svg"].out).iter())
    fields = [field for row in csv.reader(io.StringIO(shown["csv"].out)) for field in row]
    assert not any(field.startswith(("=", "+", "-", "@")) for field in fields)


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\uff1d1"])
def test_a_formula_is_quoted_and_a_number_is_not(formula):
    _, row = csv.reader(io.StringIO(render_csv("abcd", [[formula, -1, True, 1]])))
    assert row[0].startswith("'")
    assert row[1:] == ["-1", "true", "1"]


@pytest.mark.slow
def test_100000_runs_report_within_the_memory_target(tmp_path):
    write(tmp_path, made_up_records(10, 100, 34))
    cost = report_scale.measure(tmp_path, tmp_path / "report.json")
    assert cost.megabytes < report_scale.MOST_MEGABYTES
    cells = json.loads((tmp_path / "report.json").read_text())["cells"]
    assert sum(cell["runs"] for cell in cells) == 102_000
