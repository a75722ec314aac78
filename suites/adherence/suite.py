"""The adherence suite, as the scheduler sees it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from harness.scheduling.suite import Result
from journal.records import Record
from suites.adherence.contract import SCAFFOLD, SYSTEM, question_text, right_answer
from suites.adherence.controls import CONTROLS, blind
from suites.adherence.documents import CodingTask
from suites.adherence.grading import Grade, grade
from suites.single_call import Definition, Question


class AdherenceRecord(Record, frozen=True, kw_only=True):
    grade: Grade = Grade()
    blind: Grade | None = None  # of control:blind on this document, without its deviations


def _describe(record: AdherenceRecord) -> str:
    counts = Counter(row.rule for row in record.grade.deviations).most_common()
    return ", ".join(f"{count} {rule}" for rule, count in counts) or "no deviation"


ADHERENCE = Definition("adherence", AdherenceRecord, SCAFFOLD, 2, tuple(CONTROLS), 1, _describe)


def _control(task: CodingTask, name: str) -> str:
    return CONTROLS[name](task)


def _judge(task: CodingTask, record: AdherenceRecord, reply: str) -> Result[AdherenceRecord]:
    baseline = replace(grade(task, blind(task)), deviations=())
    return Result(replace(record, grade=grade(task, reply), blind=baseline))


def questions(tasks: Sequence[CodingTask]) -> list[Question[AdherenceRecord]]:
    return [
        Question(
            id=task.id,
            kind=task.family,
            system=SYSTEM,
            user=question_text(task),
            truth=(right_answer(task), task.marker),
            control=partial(_control, task),
            judge=partial(_judge, task),
        )
        for task in tasks
    ]
