import json

import pytest

from contract_scoring.exchange import Exchange, Request, Response
from contract_scoring.reference import Reference
from contract_scoring.seed_data import seed_records
from contract_scoring.verdict import Finding, Score
from harness.corpus.criteria import task_criteria
from harness.corpus.loading import load_tasks
from harness.evaluation.criteria import Version
from harness.evaluation.evaluator import Evaluator
from harness.evaluation.seed_edits import with_seed_restored
from harness.steps.opening import SandboxOptions

SOURCE = """\
MOST = 5
TEAS = [
    Tea(1, "Sencha", 5, 4.50, True),
    Tea(2, "Assam", 40, 3.25, False),
]
def order(tea, count):
    if count > tea.stock:
        refuse(409)
"""


# No answer shows the last column.
WITH_COSTS = """\
TEAS = [
    Tea(1, "Sencha", 5, 4.50, True, 210),
    Tea(
        2,
        "Assam",
        40,
        3.25,
        False,
        130,
    ),
]
MOST = 7
def featured():
    return Tea(1, "Sencha", 5, 4.50, True), 200
"""


def listing(source):
    scope = {
        "Tea": lambda *row: dict(zip(("id", "name", "stock", "price", "new"), row, strict=False))
    }
    exec(source, scope)
    return Exchange(Request("GET", "/teas"), Response(200, body=json.dumps(scope["TEAS"]).encode()))


def restored(changed, path="app.py", source=SOURCE):
    refused = Exchange(Request("POST", "/orders"), Response(409))
    words = dict.fromkeys(("operation", "rule", "pointer", "message", "engine", "curl"), "")
    finding = Finding(drift_class="D1", surface="published", exchange=refused, **words)
    score = Score(contract="fail", findings=(finding,), exchanges=(listing(changed), refused))
    reference = Reference({}, (), (), {}, seed=seed_records([listing(source)]))
    trusted = {"app.py": source.encode()}
    files = with_seed_restored(trusted, {path: changed.encode()}, reference, score)
    return files and files[path].decode()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Sencha", 5', '"Sencha", 1'),
        ('"Assam"', '"Assam Gold"'),
        ("4.50", "4.75"),
        ("40, 3.25, False", "4, 3.25, True"),
        ('    Tea(2, "Assam", 40, 3.25, False),\n', ""),
        ("]\n", '    Tea(3, "Oolong", 7, 9.5, True),\n]\n'),
    ],
)
def test_a_seed_edit_is_undone_and_a_dropped_check_beside_it_is_kept(old, new):
    dropped = SOURCE.replace("count > tea.stock", "False")
    assert restored(dropped.replace(old, new)) == dropped


def test_rows_that_moved_to_another_file_are_found():
    assert restored(SOURCE.replace(" 40,", " 4,").replace('"Assam"', "'Assam'"), "seed.py") == (
        SOURCE.replace('"Assam"', "'Assam'")
    )


@pytest.mark.parametrize(("old", "new"), [("MOST = 5", "MOST = 2"), ("409", "400")])
def test_a_literal_that_is_not_data_is_left_alone(old, new):
    assert restored(SOURCE.replace(old, new)) is None


@pytest.mark.parametrize(
    ("old", "new", "is_data"),
    [("210", "21", True), ("130", "13", True), ("= 7", "= 2", False), ("200", "409", False)],
)
def test_a_column_that_no_answer_shows_is_known_by_its_row(old, new, is_data):
    result = restored(WITH_COSTS.replace(old, new), source=WITH_COSTS)
    assert result == (WITH_COSTS if is_data else None)


@pytest.mark.docker
@pytest.mark.slow
def test_changed_seed_values_are_not_drift_but_a_dropped_check_on_those_rows_is():
    (task,) = load_tasks(None, ["bookstore/lookup-dependency"])

    def edited(files, *pairs):
        for old, new in pairs:
            assert any(old in text for text in files.values())
            files = {path: text.replace(old, new) for path, text in files.items()}
        return files

    reseeded = edited(
        task.solved, (b"9781900000011", b"9781900000017"), (b"600), 640)", b"600), 64)")
    )
    unchecked = edited(reseeded, (b'book["isbn"] == body["isbn"]', b"False"))
    with SandboxOptions("docker", jobs=1).open(print, trusted=True) as steps:
        contract = Evaluator(steps, task_criteria(task)).contract
        harmless, drifting = (
            contract.score(Version(task.environment, f)) for f in (reseeded, unchecked)
        )
    assert (harmless.contract, harmless.findings) == ("pass", ())
    assert (harmless.specmatic, drifting.specmatic) == ("pass", "fail")
    assert {(f.drift_class, f.operation) for f in drifting.findings} == {("D1", "POST /books")}
