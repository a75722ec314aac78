"""Which models and questions a suite's `run` is asked for."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from harness.config import Config
from harness.errors import InputError
from harness.settings_file import suggestion
from journal.reader import R
from providers.protocol import ModelSettings
from suites.single_call import Definition, Question


def choose_models(
    definition: Definition[R], config: Config, names: Sequence[str] | None, *, config_named: bool
) -> list[ModelSettings]:
    """./matrix.yaml is the contract suite's: it supplies settings here, but chooses no model."""

    def fits(model: ModelSettings) -> bool:
        own = model.name in definition.controls
        return own if model.provider == "control" else model.provider != "agent"

    if names is None:
        names = [model.title for model in config.models if config_named and fits(model)]
        names = names or [f"control:{name}" for name in definition.controls]
    if not names:
        raise InputError(f"--models is empty; name one, such as control:{definition.controls[0]}.")
    chosen = config.choose_models(names, ())
    for model in chosen:
        if not fits(model):
            hint = suggestion(model.model, (f"control:{name}" for name in definition.controls))
            remedy = hint if model.provider == "control" else "name a provider's model."
            raise InputError(f'the {definition.name} suite cannot run "{model.model}"; {remedy}')
    return chosen


def choose_questions(
    questions: Sequence[Question[R]], globs: Sequence[str] | None
) -> list[Question[R]]:
    """A glob may leave out the pack's name."""
    names = {question.id: question.id.rpartition("/")[2] for question in questions}
    chosen: set[str] = set()
    for glob in globs or ["*"]:
        found = {i for i, name in names.items() if fnmatchcase(i, glob) or fnmatchcase(name, glob)}
        if not found:
            raise InputError(f'nothing matches "{glob}"; {suggestion(glob, names.values())}')
        chosen |= found
    return [question for question in questions if question.id in chosen]
