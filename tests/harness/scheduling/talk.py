"""A suite that only talks, for testing the scheduler with real provider clients."""

import itertools

from harness.scheduling.planning import attempt_hash, planned_model
from harness.scheduling.scheduler import Options, schedule
from harness.scheduling.suite import Result
from journal.plan import Cell, Plan, PlannedTask
from journal.records import Record
from journal.standing import read_sorted_runs

TURNS = 2


class Talk:
    """Each run asks twice, and records what it heard."""

    shape, jobs = Record, 1

    def __init__(self, *models, seeds=2, tasks=("a", "b"), sizes=None, fail=None):
        self.models = {model.title: model for model in models}
        self.fail = fail
        planned = {label: planned_model(model, "talk-1") for label, model in self.models.items()}
        conditions = ("short", "long")
        hashes = dict.fromkeys(conditions, "t")
        cells = [
            Cell(
                task=task,
                model=label,
                condition=condition,
                seeds=tuple(range(seeds)),
                attempt_hash=attempt_hash("t", planned[label]),
                prompt_tokens=(sizes or {}).get((task, condition), 10),
            )
            for task, condition, label in itertools.product(tasks, conditions, planned)
        ]
        tasks = {task: PlannedTask(task_hashes=hashes, scoring_hash="s") for task in tasks}
        self.plan = Plan(suite="talk", tasks=tasks, models=planned, cells=tuple(cells))

    def needs_model(self, folder, previous):
        return True

    def prepare(self, keys):
        pass

    def perform(self, run):
        asked = (f"{run.key.task} {run.key.condition} {turn}" for turn in range(TURNS))
        heard = [run.conversation.ask("system", question).text for question in asked]
        if self.fail:
            raise self.fail
        return Result(Record(**run.header, status="scored", reason="|".join(heard)))

    def describe(self, record):
        return record.reason

    verdict = describe


def run(suite, folder, **options):
    return schedule(suite, folder, Options(**options), lambda event: None)


def standing(folder):
    return read_sorted_runs(folder, Record)


def heard(folder):
    return {record.run_id: record.reason for record in standing(folder).scored}
