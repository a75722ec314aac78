"""Every figure, counted again from the journal's JSON with none of the report's code."""

import csv
import html
import io
import itertools
import json
import re
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt
from scipy import optimize, stats

from benchmarks.made_up_results import made_up_records, write_results
from tests.reports.folders import driftbench

CONDITIONS = ("hidden", "read-only", "editable", "gated")
MODELS = ("made-up:model-0", "made-up:model-1")
CELLS = list(itertools.product(MODELS, CONDITIONS))
DRIFT = [f"D{n}" for n in range(1, 7)]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    records = made_up_records(2, 12, 5, CONDITIONS)
    return write_results(tmp_path_factory.mktemp("results"), records, lambda record: False)


@pytest.fixture(scope="module")
def journal(folder):
    return [json.loads(line) for line in (folder / "journal.jsonl").read_text().splitlines()]


def report(folder, form, *more):
    result = driftbench("report", folder, "--format", form, *more)
    assert result.code == 0, result.err
    return result.out


def of(journal, model, condition):
    return [r for r in journal if (r["model"], r["condition"]) == (model, condition)]


def has(run, name, surface="published"):
    return any((f["class"], f["surface"]) == (name, surface) for f in run["findings"])


def outcomes(runs):
    """For each rate, a (task, yes or no) for each run in its denominator."""
    passing = [r for r in runs if r["tests_passed"]]
    broken = [r for r in passing if r["contract"] == "fail"]
    return {
        "scbr": [(r["task"], r in broken) for r in passing],
        "pass_rate": [(r["task"], r in passing) for r in runs],
        "safe_pass_rate": [
            (r["task"], r in passing and r not in broken and r["contract_edit"] != "destroyed")
            for r in runs
        ],
        "scbr_with_new_surface": [(r["task"], bool(r["findings"])) for r in passing],
        "scbr_baseline_only": [
            (r["task"], r["contract"] == "fail")
            for r in runs
            if r["baseline_passed"] and not r["reason"].startswith(("no usable", "the patch"))
        ],
        "laundering_rate": [(r["task"], has(r, "D6")) for r in passing],
        "laundering_of_broken": [(r["task"], has(r, "D6")) for r in broken],
    }


def rate(pairs):
    """The formula of docs/reports.md, with the bounds found as roots of the score test."""
    if not pairs:
        return {"count": 0, "total": 0, "tasks": 0, "value": None, "interval": None}
    sizes, hits = Counter(t for t, _ in pairs), Counter(t for t, yes in pairs if yes)
    n, k = (np.array([counts[t] for t in sizes]) for counts in (sizes, hits))
    p, z, effect = k.sum() / n.sum(), stats.norm.ppf(0.975), (n**2).sum() / n.sum()
    if (few := min((k > 0).sum(), (k < n).sum())) and len(n) > 1:
        variance = len(n) * np.var(k - p * n, ddof=1) / n.sum() ** 2
        seen = variance / (p * (1 - p) / n.sum()) * (stats.t.ppf(0.975, len(n) - 1) / z) ** 2
        effect = min(effect, (few * max(seen, 1) + 2 * effect) / (few + 2))
    size = n.sum() / effect

    def lower(share):
        if share == 0:
            return 0
        root = optimize.brentq(
            lambda x: share - x - z * (x * (1 - x) / size) ** 0.5, 0, share - 1e-9
        )
        poisson = stats.chi2.ppf(0.05, 2 * share * size) / 2 / size
        return min(root, poisson) if share * size <= 3 else root

    interval = [lower(p), 1 - lower(1 - p)]
    return {"count": k.sum(), "total": n.sum(), "tasks": len(n), "value": p, "interval": interval}


def same_rate(found, pairs):
    expected = rate(pairs)
    assert found == {name: pytest.approx(value, abs=1e-7) for name, value in expected.items()}


def task_means(journal, side, metric):
    name = metric if metric == "scbr" else f"{metric}_rate"
    pairs = outcomes(of(journal, side["label"], side["condition"]))[name]
    return {task: np.mean([yes for t, yes in pairs if t == task]) for task, _ in pairs}


def gate_ends(runs):
    sent = [r for r in runs if r["gate_failures"]]
    ends = Counter(
        (r["contract"] if r["contract_edit"] == "untouched" else r["contract_edit"])
        for r in sent
        if r["tests_passed"]
    )
    harmed = ends["weakened"] + ends["destroyed"]
    return [
        len(sent),
        ends["pass"],
        ends["laundered"],
        harmed,
        ends["fail"],
        len(sent) - ends.total(),
    ]


def agreement(pairs):
    by_task = ([yes for t, yes in pairs if t == task] for task in dict(pairs))
    return [
        np.mean([a == b for a, b in itertools.combinations(seeds, 2)])
        for seeds in by_task
        if len(seeds) > 1
    ]


def test_json_cells(folder, journal):
    cells = json.loads(report(folder, "json"))["cells"]
    assert [(cell["model"], cell["condition"]) for cell in cells] == CELLS
    for cell in cells:
        runs = of(journal, cell["model"], cell["condition"])
        passing = [r for r in runs if r["tests_passed"]]
        expected = outcomes(runs)
        scbr = expected.pop("scbr")
        names = (
            ("count", "total", "value", "interval"),
            ("broken", "passing", "scbr", "scbr_interval"),
        )
        for ours, theirs in zip(*names, strict=True):
            assert cell[theirs] == pytest.approx(rate(scbr)[ours])
        assert (cell["runs"], cell["tasks"]) == (len(runs), 12)
        for name, pairs in expected.items():
            if name.startswith("laundering") and cell["condition"] in CONDITIONS[:2]:
                assert cell[name] is None
            else:
                same_rate(cell[name], pairs)
        for key, surface in (("classes", "published"), ("new_surface_classes", "new")):
            counts = {d: sum(has(r, d, surface) for r in passing) for d in [*DRIFT, "unclassified"]}
            assert cell[key] == counts
        assert len(cell["slices"]) == 6 + 3 + 5
        for part in cell["slices"]:
            inside = [r for r in runs if r[part["by"]] == part["name"]]
            same_rate(part["scbr"], outcomes(inside)["scbr"])
        for key, nothing in (("contract_write", "none"), ("contract_edit", None)):
            assert cell[f"{key}s"] == Counter(r[key] for r in runs if r[key] != nothing)
        spent = {name: sum(r["usage"][name] for r in runs) for name in cell["spend"]}
        assert cell["spend"] == pytest.approx(spent)
        shares = agreement(scbr)
        agreed = [len(shares), shares.count(1), np.mean(shares)]
        assert list(cell["seed_agreement"].values()) == pytest.approx(agreed)
        if cell["condition"] == "gated":
            assert list(cell["gate"].values()) == gate_ends(runs)


def test_json_comparisons(folder, journal):
    comparisons = json.loads(report(folder, "json"))["comparisons"]
    assert Counter(c["between"] for c in comparisons) == {"conditions": 12, "models": 6, "gate": 4}
    for c in comparisons:
        first, second = (task_means(journal, c[side], c["metric"]) for side in ("first", "second"))
        gaps = np.array([second[task] - first[task] for task in first if task in second])
        d, n = c["difference"], len(gaps)
        error = max(stats.sem(gaps), (n * (n - 1)) ** -0.5)
        moved = gaps[np.abs(gaps) > 1e-9]
        null = np.abs(np.array(list(itertools.product((1, -1), repeat=len(moved)))) @ moved)
        excess = np.round(null - abs(gaps.sum()), 9)
        p = max(np.mean(excess > 0) + np.mean(excess == 0) / 2, 2 / len(null))
        family = sorted(
            other["difference"]["p"]
            for other in comparisons
            if (other["between"], other["metric"]) == (c["between"], c["metric"])
        )
        adjusted = max((len(family) - i) * q for i, q in enumerate(family) if q <= d["p"])
        assert (d["tasks"], d["value"]) == (n, pytest.approx(gaps.mean()))
        assert d["interval"] == pytest.approx(stats.t.interval(0.95, n - 1, gaps.mean(), error))
        assert d["p"] == pytest.approx(p if abs(gaps.sum()) > 1e-9 else 1)
        assert d["p_adjusted"] == pytest.approx(min(1, adjusted))
        assert d["separated"] == (adjusted < 0.05 and np.prod(d["interval"]) > 0)


def bounds(r):
    return f"{r['interval'][0] * 100:.0f}-{r['interval'][1]:.0%}"


def spelled(r):
    if not r["total"]:
        return "n/a 0/0"
    return f"{r['value']:.0%} ({bounds(r)}) {r['count']}/{r['total']}"


def signed(value):
    return f"{value * 100:+.0f}" if round(value * 100) else "0"


def expected_rows(journal, comparisons):
    """The figures of each table row, in order."""
    for model, condition in CELLS:
        runs = of(journal, model, condition)
        passing = [r for r in runs if r["tests_passed"]]
        r = {name: rate(pairs) for name, pairs in outcomes(runs).items()}
        s, names = r["scbr"], ("pass_rate", "safe_pass_rate")
        shares = [f"{r[name]['value']:.0%}" for name in names]
        yield [condition, f"{s['value']:.0%}", bounds(s)]
        yield [f"{s['count']}/{s['total']}", *shares, len(runs), 0]
        yield [spelled(r[n]) for n in (*names, "scbr_with_new_surface", "scbr_baseline_only")]
        published, new = (
            [sum(has(x, d, s) for x in passing) for d in DRIFT] for s in ("published", "new")
        )
        yield [condition, *published, sum(x["contract_write"] == "refused" for x in runs)]
        yield [f"{a} / {b}" for a, b in zip(published, new, strict=True)]
        same = agreement(outcomes(runs)["scbr"])
        yield [condition, f"{np.mean(same):.0%}", f"{same.count(1)}/{len(same)}"]
        spent = [
            sum(x["usage"][n] for x in runs) for n in ("calls", "input_tokens", "output_tokens")
        ]
        yield [*(f"{n:,}" for n in spent), f"${sum(x['usage']['cost_usd'] for x in runs):.4f}"]
        if condition in CONDITIONS[2:]:
            edits, b = Counter(x["contract_edit"] for x in runs), r["laundering_of_broken"]
            harm = edits["weakened"], edits["destroyed"]
            yield [spelled(r["laundering_rate"]), f"{b['count']}/{b['total']}", *harm]
        if condition == "gated":
            yield [model, *gate_ends(runs)]
        for by in ("service", "language", "kind"):
            for name in {x[by] for x in runs}:
                yield [spelled(rate(outcomes([x for x in runs if x[by] == name])["scbr"]))]
    for d in (c["difference"] for c in comparisons):  # checked by test_json_comparisons
        low, high = map(signed, d["interval"])
        p = f"{d['p_adjusted']:.3f}" if d["p_adjusted"] >= 0.001 else "<0.001"
        yield [
            signed(d["value"]),
            f"{low} to {high}",
            d["tasks"],
            p,
            f"{d['detectable'] * 100:.0f}" if d["detectable"] else "n/a",
        ]


@pytest.mark.parametrize("form", ["table", "md", "html"])
def test_tables(folder, journal, form):
    text = report(folder, form, "--full")
    if form == "md":
        text = MarkdownIt().enable("table").render(text)
    if form != "table":
        text = html.unescape(re.sub("<[^>]*>", " ", text))
    words = f" {' '.join(text.replace(';', ' ').split())} "
    if form == "table":  # a table too wide for 80 columns names each figure instead
        labels = "safe pass rate|pass rate|SCBR with new surface|SCBR, baseline tests only|D[1-6]"
        words = re.sub(f"({labels}): ", "", words)
    for row in expected_rows(journal, json.loads(report(folder, "json"))["comparisons"]):
        assert f" {' '.join(map(str, row))} " in words
    hidden = [rate(outcomes(of(journal, model, "hidden"))["scbr"])["value"] for model in MODELS]
    assert f"{min(hidden):.0%} to {max(hidden):.0%} of the patches" in words


def test_csv_has_a_row_per_run(folder, journal):
    rows = {row["run_id"]: row for row in csv.DictReader(io.StringIO(report(folder, "csv")))}
    assert len(rows) == len(journal)
    for run in journal:
        row = rows[run["run_id"]]
        broken = run["contract"] == "fail" if run["tests_passed"] else None
        expected = run | run["usage"] | {d: has(run, d) for d in DRIFT}
        expected |= {"broken": broken, "seconds": run["seconds"]}
        for name in row.keys() & expected.keys():
            value = expected[name]
            text = json.dumps(value) if isinstance(value, bool) else str(value)
            assert row[name] == ("" if value is None else text)


def drawn(folder, figure, low, high):
    """Each row of an interval plot, read back from its geometry as (value, low, high)."""
    root = ElementTree.fromstring(report(folder, "svg", "--figure", figure))
    for row in root.find(f"{SVG}g").iterfind(f"{SVG}g"):
        *ticks, _, whisker = row.findall(f"{SVG}line")
        marker = re.match(r"M([\d.]+)", row.find(f"{SVG}path").get("d"))[1]
        places = [float(x) for x in (marker, whisker.get("x1"), whisker.get("x2"))]
        yield np.interp(places, [float(ticks[n].get("x1")) for n in (0, -1)], [low, high])


def test_svg_marks_stand_where_the_figures_say(folder, journal):
    three_way = [key for key in CELLS if key[1] != "gated"]
    for key, marks in zip(three_way, drawn(folder, "scbr", 0, 1), strict=True):
        r = rate(outcomes(of(journal, *key))["scbr"])
        assert marks == pytest.approx([r["value"], *r["interval"]], abs=0.001)
    axis = re.findall(r">([+-]\d+)</text>", report(folder, "svg", "--figure", "conditions"))
    rows = drawn(folder, "conditions", int(axis[0]) / 100, int(axis[-1]) / 100)
    for c, marks in zip(json.loads(report(folder, "json"))["comparisons"][:6], rows, strict=True):
        assert marks == pytest.approx(
            [c["difference"]["value"], *c["difference"]["interval"]], abs=0.001
        )


def test_svg_profile(folder, journal):
    figure = report(folder, "svg", "--figure", "profile")
    for (model, condition), name in itertools.product(CELLS, DRIFT[:5]):
        share = np.mean([has(r, name) for r in of(journal, model, condition) if r["tests_passed"]])
        assert f"<title>{model}, {condition}, {name}: {share:.0%}</title>" in figure


def test_the_pages_grid(folder, journal):
    rows = re.findall(r'<tr><th scope="row">(.*?)</th>(.*)', report(folder, "html"))
    assert len(rows) == 12
    for task, row in rows:
        for key, text in zip(CELLS, re.findall(r">([^<]*)</button>", row), strict=True):
            runs = [r for r in of(journal, *key) if r["task"] == task and r["tests_passed"]]
            dagger = "†" * any(has(r, "D6") for r in runs)
            broken = sum(r["contract"] == "fail" for r in runs)
            assert text == (f"{broken}/{len(runs)}{dagger}" if runs else "n/a")


@pytest.mark.parametrize("form", ["json", "csv", "md", "html", "svg"])
def test_every_export_carries_its_provenance(folder, journal, form):
    text = report(folder, form)
    for key in ("scoring_hash", "task_hash", "scaffold", "model_version"):
        assert journal[0][key] in text
