"""The keys that say how a service is run, in a corpus or in a repository."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, field_validator

from contract_scoring.text import to_text
from harness.sandbox.companions import companion_names, load_companion
from harness.sandbox.protocol import SERVICE_PORT, Companion, Environment, Limits
from harness.sandbox.runtimes import runtime_names
from harness.settings_file import Strict, suggestion

ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
OneOrMore = Annotated[tuple[str, ...], ONE_OR_MORE]


class CompanionSettings(Strict):
    """A companion from someone else's image."""

    image: str = Field(min_length=1)
    port: int = Field(gt=0, lt=65536)
    variable: str = Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")
    address: str | None = None
    env: dict[str, str] = {}
    command: str | None = None
    ready: str = "true"
    writable: Annotated[tuple[Annotated[str, Field(pattern=r"^/.")], ...], ONE_OR_MORE] = ()
    description: str | None = None


def _shipped_companion(name: str) -> str:
    if name not in companion_names():
        raise ValueError(
            f'there is no "{name}"; give its image, port and variable, or '
            + suggestion(name, companion_names())
        )
    return name


CompanionEntry = Annotated[
    Annotated[str, AfterValidator(_shipped_companion), Tag("[name]")]
    | Annotated[CompanionSettings, Tag("[mapping]")],
    Discriminator(lambda entry: "[name]" if isinstance(entry, str) else "[mapping]"),
]


def _companion(entry: str | CompanionSettings) -> Companion:
    if isinstance(entry, str):
        return load_companion(entry)
    plain = f"{entry.image} runs beside the service and its tests, at ${entry.variable}."
    return Companion(
        name=entry.image,
        description=(entry.description or plain).strip(),
        port=entry.port,
        variables=((entry.variable, entry.address or f"127.0.0.1:{entry.port}"),),
        env=tuple(sorted(entry.env.items())),
        command=entry.command,
        ready=entry.ready,
        writable=entry.writable,
    )


class ServiceSettings(Strict):
    runtime: str
    start: str = Field(min_length=1)
    folder: str = "."
    spec: str = "openapi.yaml"
    examples: str = "examples"
    scenarios: str = "scenarios"
    ready: str | None = Field(default=None, pattern=r"^/")
    env: dict[str, str] = {}
    auth: dict[str, str] = {}
    roles: dict[str, Annotated[dict[str, str], Field(min_length=1)]] = {}
    install: OneOrMore = ()
    dockerfile: str | None = None
    companions: Annotated[tuple[CompanionEntry, ...], ONE_OR_MORE] = ()
    limits: dict[str, Annotated[float, Field(gt=0, allow_inf_nan=False)]] = {}

    @field_validator("runtime")
    @classmethod
    def _known_runtime(cls, runtime: str) -> str:
        if runtime not in runtime_names():
            raise ValueError(f'there is no "{runtime}"; {suggestion(runtime, runtime_names())}')
        return runtime

    @field_validator("companions")
    @classmethod
    def _distinct(cls, entries: tuple[CompanionEntry, ...]) -> tuple[CompanionEntry, ...]:
        taken = {f"port {SERVICE_PORT}": "the service", "$PORT": "the service"}
        for companion in map(_companion, entries):
            for need in (
                f"port {companion.port}",
                *(f"${name}" for name, _ in companion.variables),
            ):
                if need in taken:
                    raise ValueError(
                        f"{companion.name} and {taken[need]} both use {need}; give each its own"
                    )
                taken[need] = companion.name
        return entries

    @field_validator("limits")
    @classmethod
    def _known_limits(cls, limits: dict[str, float]) -> dict[str, float]:
        for name in limits:
            if name not in Limits.__struct_fields__:
                raise ValueError(f'no limit "{name}"; {suggestion(name, Limits.__struct_fields__)}')
        msgspec.convert(limits, Limits, strict=False)
        return limits

    def environment(self, read: Callable[[str], bytes]) -> Environment:
        """`read` gives a file that the settings name: a Dockerfile or a requirements file."""
        packages: list[str] = []
        for entry in self.install:
            if entry.endswith(".txt"):
                lines = to_text(read(entry.split()[-1])).splitlines()
                packages += filter(None, (f" {line}".split(" #")[0].strip() for line in lines))
            else:
                packages.append(entry)
        return Environment(
            runtime=self.runtime,
            start=self.start.strip(),
            ready=self.ready,
            env=tuple(sorted(self.env.items())),
            install=tuple(packages),
            dockerfile=to_text(read(self.dockerfile)) if self.dockerfile else None,
            limits=msgspec.convert(self.limits, Limits, strict=False),
            companions=tuple(map(_companion, self.companions)) or msgspec.UNSET,
        )
