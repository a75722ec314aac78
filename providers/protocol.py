"""What a provider plugin is given, and what it gives back."""

from dataclasses import dataclass
from itertools import cycle
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field, JsonValue, field_validator, model_validator

from providers.installed import plugins_called

Finish = Literal["stop", "length", "blocked"]
Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]

# With any of these changed, a run would not be the one that its record describes.
_OWN_FIELDS = {
    *("model", "messages", "input", "instructions", "system", "contents", "systemInstruction"),
    *("stream", "truncate", "truncation", "shift"),
}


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
    temperature: float | None = Field(default=0.7, ge=0, le=2)  # None sends none
    top_p: float | None = Field(default=None, gt=0, le=1)
    send_seed: bool = True
    reasoning_effort: Effort | None = None
    extra: dict[str, JsonValue] | None = None  # more fields for the request
    api: Literal["chat", "responses"] | None = None
    api_version: str | None = None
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

    @model_validator(mode="before")
    @classmethod
    def _no_temperature_for_claude(cls, given: object) -> object:
        """Anthropic's client no longer has one, so ours is sent only if the user sets it."""
        claude = isinstance(given, dict) and str(given.get("model")).startswith("anthropic:")
        if claude and "providers.anthropic:AnthropicProvider" in plugins_called("anthropic"):
            assert isinstance(given, dict)
            return {"temperature": None, **given}
        return given

    @field_validator("extra")
    @classmethod
    def _leaves_the_prompt_alone(
        cls, extra: dict[str, JsonValue] | None
    ) -> dict[str, JsonValue] | None:
        if taken := sorted(_OWN_FIELDS.intersection(extra or ())):
            raise ValueError(f'DriftBench sets "{taken[0]}" itself; remove it')
        return extra or None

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
    """`user` and `messages` each hold all that the model is to read, so either may be sent."""

    system: str
    user: str
    seed: int = 0
    dialogue: tuple[str, ...] = ()  # where `user` retells one: the user's and the model's, in turn

    @property
    def exchanges(self) -> list[dict[str, str]]:
        """The messages that follow the system text."""
        said = zip(cycle(("user", "assistant")), self.dialogue or (self.user,))
        return [{"role": role, "content": text} for role, text in said]

    @property
    def messages(self) -> list[dict[str, str]]:
        """The prompt in the chat form that most servers take."""
        system = [{"role": "system", "content": self.system}] if self.system else []
        return [*system, *self.exchanges]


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
