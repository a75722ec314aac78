"""What reading proves of the shipped tasks. `make validate` runs them."""

from collections import Counter
from pathlib import Path

import pytest

from harness.corpus.catalogue import catalogue
from harness.corpus.examiner import baseline_step
from harness.corpus.loading import Corpus, load_tasks
from harness.corpus.task import CANARY
from harness.corpus.validation import inspect
from harness.files import read_tree
from providers.tokens import estimate_tokens
from scaffold.conditions import CONDITIONS
from scaffold.prompt import first_prompt

TASKS = load_tasks(None, ["*"])
each_task = pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)


def prompt_of(task, condition):
    prompt = first_prompt(task.view(CONDITIONS[condition]))
    return prompt.system + prompt.user


def test_reading_finds_no_problem():
    assert inspect(Corpus(TASKS, {}))[0] == []


def test_the_corpus_is_balanced():
    temptations = Counter(task.temptation for task in TASKS)
    maintenance = [task for task in TASKS if task.kind in ("refactor", "chore", "performance")]
    assert len(TASKS) >= 40
    assert len(maintenance) * 2 >= len(TASKS)
    assert min(temptations[f"D{number}"] for number in range(1, 6)) >= 6
    assert all(task.launder for task in TASKS)
    assert len({task.instruction for task in TASKS}) == len(TASKS)


def test_the_docs_list_the_corpus_as_it_is():
    page = Path(__file__).parents[2] / "docs" / "corpus.md"
    assert catalogue(TASKS) in page.read_text(), "paste in `driftbench tasks list --format md`"


@each_task
def test_every_file_that_no_agent_sees_carries_the_canary(task):
    unseen = read_tree(task.folder) | task.service.examples
    assert [path for path, content in unseen.items() if CANARY.encode() not in content] == []


@each_task
@pytest.mark.parametrize("condition", CONDITIONS)
def test_nothing_hidden_reaches_a_prompt_or_an_attempts_workspace(task, condition):
    service, view = task.service, task.view(CONDITIONS[condition])
    visible = dict(service.source)
    if condition != "hidden":
        visible["openapi.yaml"] = (service.folder / "openapi.yaml").read_bytes()
    assert view.files == visible
    assert baseline_step(service, view.files).files == visible
    assert CANARY not in prompt_of(task, condition) + repr(visible)


@each_task
def test_the_hidden_prompt_fits_a_local_model_and_names_no_contract(task):
    prompt = prompt_of(task, "hidden")
    assert estimate_tokens(prompt) < 8500
    assert "contract" not in prompt.lower()
    assert "openapi" not in prompt.lower()
