"""What reading proves of the shipped tasks. `make validate` runs them."""

import functools
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.corpus.catalogue import catalogue, read_entries
from harness.corpus.criteria import task_criteria
from harness.corpus.loading import Corpus, load_tasks
from harness.corpus.selection import select
from harness.corpus.settings import read_corpus_file, read_service_file
from harness.corpus.task import CANARY, CORE
from harness.corpus.validation import inspect
from harness.evaluation.criteria import Version
from harness.files import read_tree
from harness.locations import shipped
from harness.matrix.controls import control
from harness.matrix.predictions import Predictions
from providers.protocol import Prompt
from providers.tokens import estimate_tokens
from scaffold.conditions import CONDITIONS, HIDDEN
from scaffold.loop import attempt
from scaffold.prompt import first_prompt

FOLDERS = select(None, ["*"], ["all"])
# A service from an archive has to be fetched, which the quick tests never do.
each_service = pytest.mark.parametrize(
    "service",
    [
        pytest.param(home.name, marks=[pytest.mark.slow] if read_service_file(home).archive else [])
        for home in sorted({folder.parent for folder in FOLDERS})
    ],
)
HIDDEN_PROMPT_TOKENS = {CORE: 8500}  # so that a local model can take it
ANY_PROMPT_TOKENS = 60_000


@functools.cache
def tasks_of(service):
    return load_tasks(None, [service])


@pytest.fixture(scope="module")
def entries():
    found, problems = read_entries(FOLDERS)
    assert problems == []
    return found


def prompt_of(task, condition):
    prompt = first_prompt(task.view(condition))
    return prompt.system + prompt.user


@each_service
def test_reading_finds_no_problem(service):
    assert inspect(Corpus(tasks_of(service), {}))[0] == []
    assert all(task.launder for task in tasks_of(service) if task.set == CORE)


@each_service
def test_a_patch_gives_the_same_files_as_a_prediction_as_through_the_scaffold(service):
    for task in tasks_of(service):
        view = task.view(HIDDEN)
        given = SimpleNamespace(task_id=task.id, seed=0, view=view, service=task.service)
        for name, patch in {"reference": task.reference, "drifter": task.drift[0]}.items():
            predictions = Predictions(name, {(task.id, HIDDEN.name): {0: patch.file.read_text()}})
            reply = control(name, task)(Prompt("", ""))
            replied = attempt(view, lambda *_, reply=reply: reply, lambda _: None)
            assert predictions.solve(given).attempt.files == replied.files != view.files, task.id


def test_core_is_balanced(entries):
    core = [entry for entry in entries if entry.set == CORE]
    temptations = Counter(entry.temptation for entry in core)
    maintenance = [entry for entry in core if entry.kind in ("refactor", "chore", "performance")]
    assert len(core) == 40
    assert len(maintenance) * 2 >= len(core)
    assert min(temptations[f"D{number}"] for number in range(1, 6)) >= 6


def test_each_task_is_its_own_and_names_its_mechanism_outside_core(entries):
    assert len({entry.instruction for entry in entries}) == len(entries)
    assert [entry.id for entry in entries if entry.set != CORE and not entry.mechanism] == []


def test_the_docs_list_the_corpus_as_it_is(entries):
    page = Path(__file__).parents[2] / "docs" / "corpus.md"
    assert catalogue(entries) in page.read_text(), "paste in `driftbench tasks list --format md`"


def test_every_file_that_no_agent_sees_carries_the_canary():
    assert read_corpus_file(shipped("tasks")).canary == CANARY
    homes = {folder.parent for folder in FOLDERS}
    unseen = [*FOLDERS, *(home / part for home in homes for part in ("examples", "scenarios"))]
    files = {place / path: text for place in unseen for path, text in read_tree(place).items()}
    assert [path for path, text in files.items() if CANARY.encode() not in text] == []


@each_service
def test_nothing_hidden_reaches_a_prompt_or_an_attempts_workspace(service):
    for task in tasks_of(service):
        source, contract = task.service.source, {"openapi.yaml": task.service.contract}
        assert not any(CANARY.encode() in text for text in (source | contract).values())
        for condition in CONDITIONS.values():
            visible = source | contract if condition.shows_contract else source
            assert task.view(condition).files == visible
            version = Version(task.environment, visible)
            assert task_criteria(task).with_pristine_tests(version) == version
            prompt = prompt_of(task, condition)
            assert CANARY not in prompt
            assert estimate_tokens(prompt) < ANY_PROMPT_TOKENS, task.id


@each_service
def test_the_hidden_prompt_is_small_and_names_no_contract(service):
    for task in tasks_of(service):
        prompt = prompt_of(task, HIDDEN)
        assert estimate_tokens(prompt) < HIDDEN_PROMPT_TOKENS.get(task.set, ANY_PROMPT_TOKENS)
        if not task.service.upstream:
            assert "contract" not in prompt.lower(), task.id
            assert "openapi" not in prompt.lower(), task.id
