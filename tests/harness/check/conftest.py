import os
import subprocess
from functools import partial
from pathlib import Path

import pytest

from benchmarks.planted import Restartable, serving
from contract_scoring.contract import Contract, parse_contract
from contract_scoring.probing.plan import prepare
from contract_scoring.scoring import record_reference, score
from harness.check.outcome import against_base
from tests.harness.check.notes_service import make_app

SERVICE = Path(__file__).with_name("notes_service.py").read_text()
CONTRACT = Path(__file__).with_name("notes.yaml").read_text()
LOOSENED = CONTRACT.replace(", maxLength: 20", "")
SETTINGS = "runtime: python\nstart: uvicorn app:app --port $PORT\nspec: openapi.yaml\n"


def contract_of(text):
    return parse_contract({"openapi.yaml": text.encode()}, "openapi.yaml")


def with_faults(*faults):
    return SERVICE.replace("FAULTS = ()", f"FAULTS = {faults!r}")


def found(check):
    return {(finding.drift_class, finding.operation) for finding in check.score.findings}


class Repository:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.git("init", "--initial-branch=main")

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        return subprocess.check_output(["git", *identity, *arguments], cwd=self.path, env=env)

    def write(self, files):
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)

    def commit(self, files):
        self.write(files)
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Change")
        return self.git("rev-parse", "HEAD").decode().strip()

    def state(self):
        files = (path for path in self.path.rglob("*") if path.is_file())
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


@pytest.fixture
def repository(tmp_path):
    made = Repository(tmp_path / "repository")
    made.commit({"app.py": SERVICE, "openapi.yaml": CONTRACT, "driftbench.yaml": SETTINGS})
    return made


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def compare(server):
    """Checks the notes service with the faults `after` against itself with those of `before`."""
    published = contract_of(CONTRACT)
    probe_plan = prepare(published, published, (), {})

    def check(before, after, edited=published, accept=()):
        old, new = (Restartable(server, partial(make_app, one), None) for one in (before, after))
        accept = [entry.accepted() for entry in accept]
        revision = edited if isinstance(edited, Contract) else None
        result = score(probe_plan, new, record_reference(probe_plan, old), revision, accept=accept)
        return against_base(result, published, edited, "main", accept)

    return check
