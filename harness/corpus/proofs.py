"""The ledger of proofs: for each shipped task, the hash of its inputs when it was last proved.

Each task has a file of its own that holds only the hash, so that branches merge without conflict.
"""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.corpus.criteria import scoring_hash
from harness.corpus.selection import id_of, task_ids
from harness.corpus.task import Task
from harness.corpus.validation import Validation
from harness.errors import InputError
from harness.files import read_tree
from journal.records import digest

SAMPLE_SIZE = 3


def proof_hash(task: Task) -> str:
    return digest(scoring_hash(task, "docker"), read_tree(task.folder), task.service.source)


def sample(tasks: Sequence[Task], seed: str) -> list[Task]:
    """A few tasks that share their service and images, since building those costs the most."""
    shuffled = sorted(tasks, key=lambda task: digest(seed, task.id))
    alike = [
        task
        for task in shuffled
        if task.service.name == shuffled[0].service.name
        and task.environment in (shuffled[0].environment, task.service.environment)
    ]
    return alike[:SAMPLE_SIZE]


@dataclass
class Ledger:
    """It knows only the tasks of `corpus`, and only in a checkout. Any other is never proved."""

    corpus: Path
    _services: dict[str, Validation] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.corpus.with_name("proofs")

    def is_proved(self, task: Task) -> bool:
        file = self.folder / task.id
        return self._covers(task) and file.is_file() and file.read_bytes() == _entry(task)

    def due(self, tasks: Sequence[Task]) -> tuple[list[Task], list[Task]]:
        """Those that changed since their proof, and this commit's sample of the rest."""
        proved = {task.id: task for task in tasks if self.is_proved(task)}
        changed = [task for task in tasks if task.id not in proved]
        return changed, sample(list(proved.values()), self._commit())

    def record(self, result: Validation, tasks: Sequence[Task]) -> None:
        """Take one result of `prove`, which gives each service's before those of its tasks."""
        task = next((task for task in tasks if task.id == result.id), None)
        if task is None:
            self._services[result.id] = result
        elif self._covers(task):
            try:
                self._update(task, (self._services[task.service.name], result))
            except OSError as error:
                raise InputError(
                    f"{self.folder}: the proof of {task.id} cannot be recorded "
                    f"({error.strerror}); make that folder writable."
                ) from None

    def _update(self, task: Task, results: Sequence[Validation]) -> None:
        file = self.folder / task.id
        if any(result.refuted for result in results):
            file.unlink(missing_ok=True)
        elif all(result.valid for result in results) and not self.is_proved(task):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(_entry(task))
        existing = task_ids(self.corpus)
        for other in self.folder.glob("*/*"):
            if id_of(other) not in existing:
                other.unlink(missing_ok=True)

    def _covers(self, task: Task) -> bool:
        in_checkout = self.corpus.with_name("pyproject.toml").is_file()
        return in_checkout and task.service.folder.parent.samefile(self.corpus)

    def _commit(self) -> str:
        """Empty outside a git repository, where the sample is then always the same."""
        command = ["git", "-C", str(self.corpus), "rev-parse", "HEAD"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def _entry(task: Task) -> bytes:
    return f"{proof_hash(task)}\n".encode()
