import pytest

from harness.corpus.authoring import new_task
from harness.corpus.loading import load_tasks
from harness.sandbox.engine import engine_answers
from scaffold.reply import render_reply
from tests.model_server import ModelServer


@pytest.fixture(scope="session")
def sandbox():
    return "docker" if engine_answers() else "local"


@pytest.fixture
def corpus(tmp_path):
    """A private corpus that holds the template's one small task, notes/first-task."""
    root = tmp_path / "my tasks é"
    new_task(root, "notes")
    return root


@pytest.fixture
def task(corpus):
    return load_tasks(corpus, ["*"])[0]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(corpus, out, sandbox):
    """The arguments that run the private corpus."""
    return ["run", "--task-dir", corpus, "--out", out, "--sandbox", sandbox, "--jobs", 1]


@pytest.fixture
def server(task):
    """A model that solves the task."""
    with ModelServer(lambda *_: render_reply(task.reference.changes)) as started:
        yield started
