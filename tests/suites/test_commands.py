"""Both suites as a user runs them, against a model server on this machine."""

import csv
import json
import threading

import pytest

from suites.adherence.contract import question_text, right_answer
from suites.adherence.documents import generate
from suites.adherence.report import build_report as adherence_report
from suites.belief import prompt
from suites.belief.controls import oracle
from suites.belief.scenarios import load_pack
from suites.document import render
from tests.cli import driftbench, records, start, wait_until
from tests.model_server import ModelServer
from tests.suites.validating import run_validator

ANSWERS = {question_text(task): right_answer(task) for task in generate(0, 2)}
ANSWERS |= {prompt.question_text(scenario): oracle(scenario) for scenario in load_pack()}
FIVE_RUNS = {
    "adherence": ("--documents", 1),
    "belief": ("--tasks", "grief-the-garden", "--seeds", 5),
}
MODEL = ("--models", "openai:test-model")


def answer(system, user, seed, model):
    return json.dumps(ANSWERS[user])


def test_adherence_runs_its_own_controls_and_never_gives_scores_alone(tmp_path):
    (tmp_path / "matrix.yaml").write_text("models: [control:reference, ollama:x]\nseeds: 4\n")
    text = driftbench("adherence", "run", cwd=tmp_path).stdout
    folder = tmp_path / "results-adherence"
    assert len(records(folder)) == 90
    assert max(map(len, text.splitlines())) <= 80
    document = adherence_report(folder)
    for shown in (text, render(document, "md"), (folder / "report.html").read_text()):
        places = map(shown.index, ("Failure-mode profiles", "Scores out of", "Deviation register"))
        assert next(places) < next(places) < next(places)
    register = list(
        map(json.loads, (folder / "deviation_register.jsonl").read_bytes().splitlines())
    )
    figures = json.loads(render(document, "json"))
    assert figures["register"] == register
    assert sum(sum(model["profile"].values()) for model in figures["models"]) == len(register)
    sheet = list(csv.DictReader(render(document, "csv").splitlines()))
    assert (len(sheet), list(sheet[0])) == (len(register), list(register[0]))


def test_belief_runs_its_own_controls_and_leaves_submissions_that_validate(
    tmp_path, pack, capsysbinary
):
    driftbench("belief", "run", cwd=tmp_path)
    folder = tmp_path / "results-belief"
    made = records(folder)
    assert (len(made), {record["verdict"] for record in made}) == (132, {"VALIDATED"})
    assert (folder / "report.html").read_text().count("<figure>") == len(pack)
    record = made[0]
    place = folder / record["artifacts"]
    scenario = next(scenario for scenario in pack if scenario.id == record["task"])
    (place / "scenario.json").write_bytes(scenario.path.read_bytes())
    _, text = run_validator(capsysbinary, place, record["run_id"])
    assert json.loads(text)["hash"] == record["result_hash"]
    probed = driftbench("belief", "label-invariance", folder, "--seeds", 2, "--format", "json")
    assert json.loads(probed.stdout)["control:oracle"]["trials"] == 132
    assert "suite" in driftbench("adherence", "report", folder, expect=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("suite", FIVE_RUNS)
def test_a_run_resumes_after_a_rate_limit_a_quota_and_a_kill(tmp_path, suite):
    command = (suite, "run", *MODEL, *FIVE_RUNS[suite], "--out", tmp_path, "--format", "json")
    with ModelServer(answer) as server:
        server.script("minute", None, "daily")
        stopped = driftbench(*command, env=server.env, expect=75)
        assert json.loads(stopped.stdout)["warnings"][0].startswith("Incomplete: 4 runs")
        assert "1 done, 4 pending" in driftbench("status", tmp_path).stdout
        hung = threading.Event()
        server.script(None)
        server.fault = lambda call: hung.set() or "hang"
        process = start(*command, env=server.env)
        try:
            wait_until(hung.is_set)
        finally:
            process.kill()
            process.communicate()
        server.fault = lambda call: None
        (model,) = json.loads(driftbench(*command, env=server.env).stdout)["models"]
        assert len(server.answered) == len(records(tmp_path)) == 5
    assert model.get("overall") == 100 or model["as_written"]["CER"]["pass_range"] == [1, 1]


@pytest.mark.slow
def test_a_changed_truth_is_scored_again_with_no_server(tmp_path, pack):
    mine, out = tmp_path / "mine", tmp_path / "out"
    mine.mkdir()
    text = pack[0].path.read_text()
    (mine / "a.json").write_text(text)
    command = ("belief", "run", *MODEL, "--scenarios", mine, "--seeds", 1, "--out", out)
    with ModelServer(answer) as server:
        assert "cannot be ranked" in " ".join(driftbench(*command, env=server.env).stdout.split())
        (mine / "a.json").write_text(text.replace('["AD_SHAME", ', '["AD_QUIT", '))
        asked = len(server.lookups)
        driftbench(*command, env=server.env)
        assert (len(server.calls), len(server.lookups)) == (1, asked)
    before, after = records(out)
    assert (before["scores"]["CER"], after["scores"]["CER"]) == (1, 0.5)
    assert before["usage"] == after["usage"]
    assert (out / after["artifacts"] / "transcript.json").is_file()


@pytest.mark.slow
def test_a_reply_is_inert_in_every_format(tmp_path):
    reply = json.dumps({"<script>x</script>\x1b[2J": "=1+1 <img src=x>"})
    with ModelServer(lambda *_: reply) as server:
        driftbench(
            "adherence", "run", *MODEL, "--tasks", "*DIST_01", "--out", tmp_path, env=server.env
        )
    document = adherence_report(tmp_path)
    assert not any("\x1b" in render(document, form) for form in ("table", "md", "html", "csv"))
    assert "&lt;img src=x&gt;" in render(document, "html")
    assert "<script>x" not in render(document, "html")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("belief", "run", "--models", "control:reference"), "control:oracle"),
        (("adherence", "run", "--models", "agent:x"), "name a provider's model"),
        (("adherence", "run", "--tasks", "TSK_COMP_1"), "did you mean"),
        (("belief", "run", "--scenarios", "absent"), "is no folder"),
        (("belief", "report"), "holds no journal"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(tmp_path, arguments, complaint):
    assert complaint in driftbench(*arguments, cwd=tmp_path, expect=2).stderr
    assert not list(tmp_path.iterdir())
