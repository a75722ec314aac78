"""A suite whose every run is one question, one reply and a judgement of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Generic

from msgspec.structs import replace

from harness.scheduling.planning import attempt_hash, planned_model
from harness.scheduling.suite import Result, Run
from journal.artifacts import TRANSCRIPT, artifact_path, read_transcript
from journal.disk import as_json
from journal.plan import Cell, Plan, PlannedTask
from journal.reader import R
from journal.records import digest
from journal.standing import RunKey
from providers.protocol import ModelSettings, Prompt, Reply
from providers.tokens import estimate_tokens

CONDITION = "standard"
_ENDINGS = {"length": "the reply was cut off", "blocked": "the reply was blocked"}


@dataclass(frozen=True)
class Question(Generic[R]):
    id: str
    kind: str
    system: str
    user: str
    truth: object  # JSON-able; all that the judgement depends on but the reply
    control: Callable[[str], str]  # a control's reply, by its name
    judge: Callable[[R, str], Result[R]]  # fills a bare record from the reply


@dataclass(frozen=True)
class Definition(Generic[R]):
    name: str
    shape: type[R]
    scaffold: str  # the prompt's version
    scorer: int  # raise it whenever a reply could be judged differently
    controls: Sequence[str]
    seeds: int  # by default
    describe: Callable[[R], str]


class SingleCallSuite(Generic[R]):
    jobs = 1

    def __init__(
        self,
        definition: Definition[R],
        questions: Sequence[Question[R]],
        models: Sequence[ModelSettings],
        seeds: range,
    ) -> None:
        self.shape = definition.shape
        self.plan = _plan(definition, questions, models, seeds)
        self.models: Mapping[str, ModelSettings] = {
            model.title: model for model in models if model.provider != "control"
        }
        self._definition = definition
        self._questions = {question.id: question for question in questions}

    def needs_model(self, folder: Path, previous: R) -> bool:
        path = artifact_path(folder, previous, TRANSCRIPT)
        return path is None or not read_transcript(folder, previous).turns

    def prepare(self, keys: Sequence[RunKey]) -> None:
        """Nothing needs setting up."""

    def control(self, key: RunKey) -> Callable[[Prompt], Reply]:
        name = self.plan.models[key.model].model.partition(":")[2]
        return lambda prompt: Reply(self._questions[key.task].control(name))

    def perform(self, run: Run[R]) -> Result[R]:
        question = self._questions[run.key.task]
        record = self.shape(**run.header, status="scored")
        kept = {}
        if previous := run.previous:
            transcript = read_transcript(run.folder, previous)
            turn, kept = transcript.turns[-1], {TRANSCRIPT: as_json(transcript)}
            record = replace(record, usage=previous.usage, model_version=previous.model_version)
        else:
            run.conversation.ask(question.system, question.user)
            turn = run.conversation.turns[-1]
        result = question.judge(replace(record, reason=_ENDINGS.get(turn.finish, "")), turn.reply)
        return Result(result.record, {**result.artifacts, **kept})

    def describe(self, record: R) -> str:
        return self._definition.describe(record) + (record.reason and f" ({record.reason})")

    def verdict(self, record: R) -> str:
        return self._definition.describe(record)


def _plan(
    definition: Definition[R],
    questions: Sequence[Question[R]],
    models: Sequence[ModelSettings],
    seeds: range,
) -> Plan:
    planned = {model.title: planned_model(model, definition.scaffold) for model in models}
    tasks, cells = {}, []
    for question in questions:
        task_hash = digest(question.system, question.user)
        tasks[question.id] = PlannedTask(
            task_hashes={CONDITION: task_hash},
            scoring_hash=digest(definition.scorer, question.truth),
            kind=question.kind,
        )
        for model in models:
            replayed = question.control(model.name) if planned[model.title].control else None
            cell = Cell(
                task=question.id,
                model=model.title,
                condition=CONDITION,
                seeds=tuple(seeds),
                attempt_hash=attempt_hash(task_hash, planned[model.title], replayed),
                prompt_tokens=estimate_tokens(question.system + question.user),
            )
            cells.append(cell)
    versions = {
        "driftbench": version("driftbench"),
        "scaffold": definition.scaffold,
        "scorer": str(definition.scorer),
    }
    return Plan(
        suite=definition.name, versions=versions, tasks=tasks, models=planned, cells=tuple(cells)
    )
