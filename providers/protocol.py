"""What a provider plugin is given, and what it gives back."""

from dataclasses import dataclass
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field, field_validator

Finish = Literal["stop", "length", "blocked"]


class Prices(BaseModel):
    """US dollars per million tokens."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class ModelSettings(BaseModel):
    """One entry of `models` in a config file."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    model: str
    label: str | None = Field(default=None, min_length=1)
    temperature: float = Field(default=0.7, ge=0, le=2)
    context_size: int | None = Field(default=None, gt=0)
    output_limit: int | None = Field(default=None, gt=0)
    output_limit_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    thinking_budget: int | None = Field(default=None, ge=-1)
    base_url: str | None = None
    api_key_env: str | None = None
    timeout: float = Field(default=600, gt=0)
    concurrency: int = Field(default=1, gt=0)
    requests_per_minute: float | None = Field(default=None, gt=0)
    requests_per_day: int | None = Field(default=None, gt=0)
    prices: Prices | None = None

    @field_validator("model")
    @classmethod
    def _has_provider(cls, model: str) -> str:
        provider, _, name = model.partition(":")
        if not provider or not name:
            raise ValueError(f'"{model}" is not PROVIDER:NAME; write, say, ollama:qwen2.5-coder:7b')
        return model

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def name(self) -> str:
        return self.model.partition(":")[2]

    @property
    def title(self) -> str:
        """The name that records and reports use."""
        return self.label or self.model


@dataclass(frozen=True)
class Prompt:
    system: str
    user: str
    seed: int = 0

    @property
    def messages(self) -> list[dict[str, str]]:
        """The prompt in the chat form that most servers take."""
        system = [{"role": "system", "content": self.system}] if self.system else []
        return [*system, {"role": "user", "content": self.user}]


@dataclass(frozen=True)
class Reply:
    """What the model said. An empty, blocked or cut-off answer is a reply, not a fault."""

    text: str
    finish: Finish = "stop"
    reasoning: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None  # includes reasoning, since that is billed as output
    model_version: str | None = None


@dataclass(frozen=True)
class ModelInfo:
    """What the provider says of a model before the first call."""

    context_size: int | None = None
    model_version: str | None = None


class Provider(Protocol):
    """A plugin: a class built from `ModelSettings`, named in the `driftbench.providers` group.

    Methods are called from several threads, never retry, and raise only `providers.faults` types.
    """

    def check(self) -> ModelInfo:
        """Prove that the server, key and model exist, without spending quota."""

    def complete(self, prompt: Prompt) -> Reply:
        """Make exactly one call."""
