"""Each score against the blind baseline, counted again from the CSV."""

import csv
import json

import numpy as np
import pytest
from scipy import stats

from tests.cli import records
from tests.model_server import ModelServer
from tests.reports.folders import driftbench, prose
from tests.suites.test_commands import MODEL, answer


def read(suite, folder, form):
    text = driftbench(suite, "report", folder, "--format", form).out
    return json.loads(text) if form == "json" else list(csv.DictReader(text.splitlines()))


def same_interval(found, gap, tasks, top):
    """`gap` takes the tasks that a jackknife sample keeps."""
    n = len(tasks)
    without = [gap([t for t in tasks if t != left]) for left in tasks]
    error = max(((n - 1) * np.var(without)) ** 0.5, top / n)
    interval = stats.t.interval(0.95, n - 1, gap(tasks), error)
    assert found["difference"] == pytest.approx(gap(tasks))
    assert found["interval"] == pytest.approx(
        np.clip(interval, -found["blind"], top - found["blind"])
    )


def test_belief_scores_against_the_text_blind_control(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    driftbench("belief", "run", "--seeds", "4-4", "--out", tmp_path)
    rows = read("belief", tmp_path, "csv")
    assert {row["seed"] for row in rows} == {"4"}
    oracle, _ = read("belief", tmp_path, "json")["models"]
    for metric in ("CER", "BDA", "ISS", "NRS"):
        ours, blind = (
            {r["task"]: float(r[metric]) for r in rows if r["model"] == model and r[metric]}
            for model in ("control:oracle", "control:text-blind")
        )
        found, tasks = oracle["over_blind"][metric], [task for task in ours if task in blind]
        assert found["blind"] == pytest.approx(np.mean([blind[task] for task in tasks]))
        gaps = {task: ours[task] - blind[task] for task in tasks}
        same_interval(found, lambda kept, gaps=gaps: np.mean([gaps[t] for t in kept]), tasks, 1)


def test_adherence_scores_against_the_blind_control(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    driftbench("adherence", "run", "--models", "control:blind,control:skipper", "--out", tmp_path)
    rows = read("adherence", tmp_path, "csv")
    models = {m["model"]: m for m in read("adherence", tmp_path, "json")["models"]}
    blind, skipper = models["control:blind"], models["control:skipper"]
    # The skipper has one row for each topic, and a topic has three codes.
    topics = [row["task"] for row in rows if row["model"] == "control:skipper"]
    wrong = [
        row["task"] for row in rows if (row["model"], row["dimension"]) == ("control:blind", "null")
    ]

    def gap(kept):
        return 100 * sum(t in kept for t in wrong) / (3 * sum(t in kept for t in topics))

    same_interval(skipper["over_blind"]["null"], gap, sorted(set(topics)), 100)
    assert skipper["accuracy"] == pytest.approx(100 * 2 / 3)
    for score in ("overall", "accuracy"):
        found = skipper["over_blind"][score]
        assert [found["blind"], found["difference"]] == pytest.approx(
            [blind[score], skipper[score] - blind[score]]
        )


def test_replies_graded_under_earlier_rules_are_graded_again_with_no_call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ("adherence", "run", *MODEL, "--documents", 1, "--out", tmp_path)
    with ModelServer(answer) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        driftbench(*command)
        (tmp_path / "plan.json").unlink()
        old = [record | {"scoring_hash": "old", "blind": None} for record in records(tmp_path)]
        (tmp_path / "journal.jsonl").write_text("".join(json.dumps(r) + "\n" for r in old))
        assert "graded under earlier rules" in prose(
            driftbench("adherence", "report", tmp_path).out
        )
        text = prose(driftbench(*command).out)
        assert len(server.calls) == 5
    assert "Against control:blind" in text
    assert "earlier rules" not in text
