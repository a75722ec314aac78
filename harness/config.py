"""`matrix.yaml`, and the options that override it."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from harness.agent_presets import with_preset
from harness.corpus.selection import parse_sets
from harness.errors import InputError
from harness.sandbox.protocol import SandboxKind
from harness.scheduling.scheduler import Options
from harness.service_settings import OneOrMore
from harness.settings_file import Strict, read_settings, suggestion
from providers.protocol import ModelSettings
from scaffold.conditions import CONDITIONS, THREE_WAY
from scaffold.shell_prompt import ShellLimits

DEFAULT_CONFIG = Path("matrix.yaml")


def _listed(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",")]
    return [value] if isinstance(value, dict) else value


def _known_condition(name: str) -> str:
    if name not in CONDITIONS:
        raise ValueError(f'there is no condition "{name}"; {suggestion(name, CONDITIONS)}')
    return name


def _known_set_or_all(name: str) -> str:
    try:
        parse_sets([name])
    except InputError as error:
        raise ValueError(str(error)) from None
    return name


Scaffold = Literal["fixed", "shell"]
SetName = Annotated[str, AfterValidator(_known_set_or_all)]
ConditionName = Annotated[str, AfterValidator(_known_condition)]
Listed = BeforeValidator(_listed)
Model = Annotated[
    ModelSettings,
    BeforeValidator(lambda value: {"model": value} if isinstance(value, str) else value),
]


class AgentSettings(Strict):
    """A command agent. With no `image`, it runs on the image of each task's runtime."""

    command: str = Field(min_length=1)
    image: str | None = None
    install: OneOrMore = ()
    dockerfile: Path | None = None
    network: str = "none"
    env: Annotated[tuple[str, ...], Listed] = ()  # names, whose values are the user's own
    set_env: dict[str, str] = {}
    timeout: float = Field(default=1800, gt=0, allow_inf_nan=False)
    memory_mb: int = Field(default=2048, ge=64)
    preset: str | None = None
    model: Model | None = None  # reached only through the endpoint that we serve
    pip: OneOrMore = ()
    trajectory: str | None = Field(default=None, min_length=1)
    version: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_preset(cls, given: object) -> object:
        return with_preset(given) if isinstance(given, dict) else given

    @model_validator(mode="after")
    def _one_image(self) -> Self:
        if self.image and (self.install or self.dockerfile or self.pip):
            raise ValueError(
                "`image` is used as it is; remove it, or `pip`, `install` and `dockerfile`"
            )
        return self


class ShellSettings(Strict):
    steps: int = Field(default=ShellLimits.steps, gt=0)
    command_seconds: int = Field(default=ShellLimits.command_seconds, gt=0, le=86_400)
    output_bytes: int = Field(default=ShellLimits.output_bytes, ge=100)


class Config(Strict):
    format: Literal["1"] = "1"
    models: Annotated[tuple[Model, ...], Listed] = ()
    tasks: Annotated[tuple[str, ...], Listed] = ()
    sets: Annotated[tuple[SetName, ...], Listed] = ()
    conditions: Annotated[tuple[ConditionName, ...], Listed] = THREE_WAY
    scaffold: Scaffold = "fixed"
    shell: ShellSettings = ShellSettings()
    seeds: int = Field(default=1, gt=0)
    out: Path = Path("results")
    jobs: int | None = Field(default=None, gt=0)
    task_dir: Path | None = None
    with_shipped: bool = False
    sandbox: SandboxKind | None = None
    agents: dict[str, AgentSettings] = {}
    max_calls: int | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=0)

    def choose_models(
        self, names: Sequence[str] | None, default: Sequence[str]
    ) -> list[ModelSettings]:
        """`names` picks from the file by label or by model, and may name others too."""
        if names is None:
            chosen = list(self.models) or [_named(name) for name in default]
        else:
            chosen = [model for name in dict.fromkeys(names) for model in self._find(name)]
        if not chosen:
            raise InputError("--models is empty; name one, such as control:reference.")
        for title, count in Counter(model.title for model in chosen).items():
            if count > 1:
                raise InputError(
                    f'two models are called "{title}"; give each a `label` of its own.'
                )
        return chosen

    def options(
        self, wait: bool, redo_stale: bool, max_calls: int | None, max_tokens: int | None
    ) -> Options:
        return Options(
            wait=wait,
            redo_stale=redo_stale,
            max_calls=self.max_calls if max_calls is None else max_calls,
            max_tokens=self.max_tokens if max_tokens is None else max_tokens,
        )

    def _find(self, name: str) -> list[ModelSettings]:
        return (
            [model for model in self.models if model.title == name]
            or [model for model in self.models if model.model == name]
            or [_named(name)]
        )


def _named(name: str) -> ModelSettings:
    try:
        return ModelSettings(model=name)
    except ValidationError as error:
        raise InputError(error.errors()[0]["msg"].removeprefix("Value error, ") + ".") from None


def load_config(path: Path | None) -> Config:
    """The named file, else ./matrix.yaml, else the defaults. Its paths are relative to it."""
    if path is None and not DEFAULT_CONFIG.is_file():
        return Config()
    path = path or DEFAULT_CONFIG
    config = read_settings(path, Config, "check the path given to --config")
    paths = {
        name: path.parent / os.path.expanduser(getattr(config, name))
        for name in config.model_fields_set & {"out", "task_dir"}
    }
    agents = {
        name: agent.model_copy(update={"dockerfile": path.parent / agent.dockerfile})
        for name, agent in config.agents.items()
        if agent.dockerfile
    }
    return config.model_copy(update={**paths, "agents": config.agents | agents})
