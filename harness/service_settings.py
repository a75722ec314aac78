"""The keys that say how a service is run, in a corpus or in a repository."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from pydantic import BeforeValidator, Field, field_validator

from harness.sandbox.protocol import Environment, Limits
from harness.sandbox.runtimes import runtime_names
from harness.settings_file import Strict, suggestion

ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
OneOrMore = Annotated[tuple[str, ...], ONE_OR_MORE]


class ServiceSettings(Strict):
    runtime: str
    start: str = Field(min_length=1)
    folder: str = "."
    spec: str = "openapi.yaml"
    examples: str = "examples"
    ready: str | None = Field(default=None, pattern=r"^/")
    env: dict[str, str] = {}
    auth: dict[str, str] = {}
    install: OneOrMore = ()
    dockerfile: str | None = None
    limits: dict[str, Annotated[float, Field(gt=0, allow_inf_nan=False)]] = {}

    @field_validator("runtime")
    @classmethod
    def _known_runtime(cls, runtime: str) -> str:
        if runtime not in runtime_names():
            raise ValueError(f'there is no "{runtime}"; {suggestion(runtime, runtime_names())}')
        return runtime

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
                lines = read(entry.split()[-1]).decode(errors="replace").splitlines()
                packages += filter(None, (f" {line}".split(" #")[0].strip() for line in lines))
            else:
                packages.append(entry)
        return Environment(
            runtime=self.runtime,
            start=self.start.strip(),
            ready=self.ready,
            env=tuple(sorted(self.env.items())),
            install=tuple(packages),
            dockerfile=read(self.dockerfile).decode(errors="replace") if self.dockerfile else None,
            limits=msgspec.convert(self.limits, Limits, strict=False),
        )
