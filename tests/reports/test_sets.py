"""Sets, opt-in conditions and services in a report."""

import json
from xml.etree import ElementTree

import pytest

from benchmarks.made_up_results import made_up_records
from journal.plan import Cell, Plan, PlannedTask, write_plan
from scaffold.conditions import CONDITIONS
from tests.reports.folders import driftbench, figures, prose, record, write

SVG = "{http://www.w3.org/2000/svg}"
VARIANT = CONDITIONS["cautioned"]


def two_sets(**fields):
    core = [record(f"c{n % 2}/{n}", **fields) for n in range(4)]
    return core + [
        record(f"r{n}/a", set="rules", drift=["D1"] * (n < 3), **fields) for n in range(4)
    ]


def test_sets_stand_side_by_side_and_no_headline_pools_them(tmp_path):
    found = figures(write(tmp_path, two_sets()))
    assert [(c["set"], c["scbr"]) for c in found["cells"]] == [("core", 0), ("rules", 0.75)]
    assert "0% in core (0 of 4) and 75% in rules (3 of 4), for m:one." in found["headline"]
    text = prose(driftbench("report", tmp_path).out)
    assert "hidden 0% (0-49%) 75% (" in text
    assert "3/8" not in text


def test_the_controls_headline_keeps_sets_apart(tmp_path):
    found = figures(write(tmp_path, two_sets(model="control:drifter")))
    assert found["headline"].endswith("in core, drifter 0 of 4; in rules, drifter 3 of 4.")


def test_a_pending_run_is_in_its_tasks_set(tmp_path):
    cell = Cell(task="r/a", model="m:one", condition="hidden", seeds=(0,), attempt_hash="")
    tasks = {"r/a": PlannedTask(task_hashes={}, scoring_hash="", set="rules")}
    write_plan(write(tmp_path, [record()]), Plan(suite="contract", tasks=tasks, cells=(cell,)))
    assert [(c["set"], c["pending"]) for c in figures(tmp_path)["cells"]] == [
        ("core", 0),
        ("rules", 1),
    ]


def test_each_set_has_comparisons_of_its_own(tmp_path):
    shown = [record(r.task, condition="read-only", set=r.set) for r in two_sets()]
    found = figures(write(tmp_path, two_sets() + shown))["comparisons"]
    assert [(c["set"], c["difference"]["value"]) for c in found if c["metric"] == "scbr"] == [
        ("core", 0),
        ("rules", -0.75),
    ]


def test_an_opt_in_condition_is_compared_only_with_the_one_that_it_varies(tmp_path):
    runs = [record(f"s/{n}", condition=c) for n in range(3) for c in CONDITIONS]
    found = figures(write(tmp_path, runs))
    pairs = {(c["first"]["condition"], c["second"]["condition"]) for c in found["comparisons"]}
    assert {pair for pair in pairs if VARIANT.name in pair} == {(VARIANT.varies, VARIANT.name)}
    assert [cell["condition"] for cell in found["cells"]][:2] == [VARIANT.varies, VARIANT.name]
    assert "cannot separate cautioned from hidden" in prose(driftbench("report", tmp_path).out)


@pytest.mark.parametrize(("services", "words"), [(2, "unclear"), (8, "also")])
def test_a_claim_says_whether_it_holds_by_service(tmp_path, services, words):
    tasks = [f"s{n % services}/{n}" for n in range(16)]
    runs = [record(task, drift=["D1"]) for task in tasks]
    write(tmp_path, runs + [record(task, condition="read-only") for task in tasks])
    text = prose(driftbench("report", tmp_path).out)
    assert f"16 paired tasks; {words} when clustered by {services} services" in text
    plot = driftbench("report", tmp_path, "--figure", "conditions").out
    assert ("differ by task only" in plot) == (words == "unclear")


def test_one_service_gives_no_interval_by_service(tmp_path):
    (cell,) = figures(write(tmp_path, [record("s/a"), record("s/b")]))["cells"]
    assert (cell["by_service"]["services"], cell["by_service"]["scbr"]) == (1, None)


@pytest.mark.parametrize("form", ["table", "json", "csv", "md", "html", "svg"])
def test_every_format_names_the_corpus_version(tmp_path, form):
    write(tmp_path, two_sets(corpus="7.3"))
    assert "7.3" in driftbench("report", tmp_path, "--format", form).out


def test_the_plot_of_several_sets_draws_each_rate_on_one_scale(tmp_path):
    driftbench("report", write(tmp_path, two_sets()), "--output", tmp_path / "plot.svg")
    root = ElementTree.parse(tmp_path / "plot.svg").getroot()
    assert root.find(f"{SVG}rect").get("fill") == "#fff"  # so a dark page cannot hide the text
    drawing = root.find(f"{SVG}g")
    floor, *_, ceiling = (float(n.get("y1")) for n in drawing.findall(f"{SVG}line")[:5])
    cells = json.loads(driftbench("report", tmp_path, "--format", "json").out)["cells"]
    for cell, bar in zip(cells, drawing.findall(f"{SVG}g"), strict=True):
        ends = [float(n.get(y)) for n in bar.iter(f"{SVG}line") for y in ("y1", "y2")]
        expected = [0, cell["scbr"], *cell["by_service"]["scbr"], *cell["scbr_interval"]]
        assert [(floor - y) / (floor - ceiling) for y in ends] == pytest.approx(expected, abs=1e-3)


def test_four_sets_of_four_conditions_still_stand_side_by_side(tmp_path):
    sets = ("core", "rules", "upgrades", "real")
    conditions = ("hidden", "cautioned", "read-only", "editable")
    write(tmp_path, made_up_records(1, 8, 1, conditions, sets))
    plot = ElementTree.fromstring(driftbench("report", tmp_path, "--figure", "scbr").out)
    texts = list(plot.iter(f"{SVG}text"))
    assert len({text.get("y") for text in texts if text.text in sets}) == 1
    assert sum(text.text in conditions for text in texts) == 16
