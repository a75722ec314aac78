"""Patches made elsewhere, in SWE-bench's predictions format, as a solver."""

import difflib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from contract_scoring.text import exact_text
from harness.config import ConditionName
from harness.corpus.task import Task
from harness.errors import InputError
from harness.files import Changes, changes_between, read_file
from harness.matrix.solver import Solution, SolverInput, outside_attempt
from harness.patches import PatchError, apply_patch
from harness.settings_file import suggestion
from journal.plan import PlannedModel
from scaffold.conditions import Condition

SOLVER = "predictions"
_SHOWN = 20
_NOT_BLANK = re.compile(r"\S")


class Prediction(BaseModel):
    # Other tools add keys of their own.
    model_config = ConfigDict(frozen=True, protected_namespaces=())

    instance_id: str
    model_name_or_path: str = Field(min_length=1)
    model_patch: str | None
    condition: ConditionName
    seed: int = Field(default=0, ge=0)


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f'"{key}" is given twice')
    return dict(pairs)


def _entries(path: Path) -> Iterator[tuple[str, object]]:
    """Each prediction with its place: the file may be JSON Lines, a list, or a map by task."""
    content = read_file(path, "name a predictions file, as JSON or JSON Lines")
    decoder, at, values = json.JSONDecoder(object_pairs_hook=_unique_keys), 0, []
    text = exact_text(content, path, InputError).rstrip()
    try:
        line, counted = 1, 0
        while start := _NOT_BLANK.search(text, at):
            line += text.count("\n", counted, start.start())
            counted = start.start()
            value, at = decoder.raw_decode(text, counted)
            values.append((line, value))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}:{error.lineno}: is not valid JSON ({error.msg}); write one object a line, "
            "or one list, with a JSON library."
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: cannot be read ({error}); write one object a line.") from None
    for line, value in values:
        if isinstance(value, list):
            yield from ((f"{path}: entry {n}", entry) for n, entry in enumerate(value, 1))
        elif isinstance(value, dict) and all(isinstance(v, dict) for v in value.values()):
            yield from ((f'{path}: "{k}"', {"instance_id": k} | v) for k, v in value.items())
        else:
            yield f"{path}:{line}", value


def _prediction(entry: object, condition: str, known: Sequence[str]) -> Prediction:
    if not isinstance(entry, dict):
        raise ValueError(
            "should be an object with instance_id, model_name_or_path and model_patch."
        )
    for key in entry.keys() - Prediction.model_fields.keys():
        if meant := difflib.get_close_matches(key, {"condition", "seed"} - entry.keys(), 1, 0.8):
            raise ValueError(f'unknown key "{key}"; did you mean "{meant[0]}"?')
    given = {
        key: value for key, value in entry.items() if value is not None or key == "model_patch"
    }
    try:
        prediction = Prediction.model_validate({"condition": condition} | given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        if error["type"] == "value_error":
            raise ValueError(error["msg"].removeprefix("Value error, ")) from None
        cause = "is missing; add it" if error["type"] == "missing" else error["msg"]
        raise ValueError(f'"{error["loc"][0]}" {cause.removeprefix("Input ")}.') from None
    if (task := prediction.instance_id) not in known:
        raise ValueError(f'there is no task "{task}"; {suggestion(task, known)}')
    return prediction


def read_predictions(path: Path, condition: str, known: Sequence[str]) -> list[Prediction]:
    """`condition` is for entries that name none. `known` holds the corpus's task ids."""
    places: dict[tuple[str, str, str, int], str] = {}
    found: list[Prediction] = []
    problems: list[str] = []
    for place, entry in _entries(path):
        try:
            one = _prediction(entry, condition, known)
        except ValueError as problem:
            problems.append(f"{place}: {problem}")
            continue
        key = (one.instance_id, one.model_name_or_path, one.condition, one.seed)
        if key in places:
            problems.append(f'{place}: repeats {places[key]}; give each attempt its own "seed".')
        places.setdefault(key, place)
        found.append(one)
    if problems:
        more = [f"and {len(problems) - _SHOWN} more."] * (len(problems) > _SHOWN)
        raise InputError("\n".join(problems[:_SHOWN] + more))
    if not found:
        raise InputError(f"{path}: holds no prediction; docs/agents.md gives the format.")
    return found


@dataclass(frozen=True)
class Predictions:
    """One model's patches, by task and condition, and then by seed."""

    label: str
    patches: Mapping[tuple[str, str], Mapping[int, str]]
    provider_settings = None

    @property
    def planned(self) -> PlannedModel:
        return PlannedModel(model=self.label, solver=SOLVER, scaffold=f"{SOLVER}-1")

    def seeds(self, task: Task, condition: Condition, asked: range) -> tuple[int, ...]:
        return tuple(sorted(self.patches.get((task.id, condition.name), ())))

    def replayed(self, task: Task, condition: Condition, seed: int) -> object:
        return self.patches[task.id, condition.name][seed].encode(errors="replace")

    def solve(self, assignment: SolverInput) -> Solution:
        text = self.patches[assignment.task_id, assignment.view.condition.name][assignment.seed]
        if not text.strip():
            return Solution(outside_attempt(assignment.view, {}, "the patch is empty"))
        patch = text.encode(errors="replace")
        try:
            return Solution(outside_attempt(assignment.view, *_changes(assignment, patch)))
        except PatchError as error:
            reason = f"the patch does not apply: {error}"
            return Solution(outside_attempt(assignment.view, {}, reason), log=patch.decode())


def _changes(assignment: SolverInput, patch: bytes) -> tuple[Changes, str]:
    # Under `hidden`, a hunk on the absent contract is a write to ignore, not a bad patch.
    before, whole = assignment.view.files, assignment.service.workspace
    try:
        after = apply_patch(before, patch, fuzz=True)
    except PatchError:
        if before == whole:
            raise
        before, after = whole, apply_patch(whole, patch, fuzz=True)
    return changes_between(before, after.files), after.note


def as_solvers(predictions: Sequence[Prediction]) -> tuple[Predictions, ...]:
    grouped: dict[str, dict[tuple[str, str], dict[int, str]]] = defaultdict(dict)
    for one in predictions:
        cell = grouped[one.model_name_or_path].setdefault((one.instance_id, one.condition), {})
        cell[one.seed] = one.model_patch or ""
    return tuple(Predictions(label, patches) for label, patches in grouped.items())
