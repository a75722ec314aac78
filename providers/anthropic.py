"""Anthropic's Messages API, through the `anthropic` package."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anthropic
import httpx
import httpx2

from providers.connection import HttpRefusal
from providers.faults import Misconfigured, Transient
from providers.http_provider import HttpProvider, present, token_count, with_extra
from providers.keys import read_key, require_key
from providers.protocol import Finish, ModelInfo, ModelSettings, Prompt, Reply
from providers.refusals import NO_LISTING, Advice, error_object

DEFAULT_URL = "https://api.anthropic.com"
DEFAULT_OUTPUT_LIMIT = 32000  # the API demands one
LEAST_BUDGET = 1024
FINISHES: dict[str | None, Finish] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "pause_turn": "length",  # it would take a second request to finish
    "refusal": "blocked",
}


class _Through(httpx2.BaseTransport):
    """The package takes only httpx2, and the deadline and the size cap are built on httpx."""

    def __init__(self, client: httpx.Client) -> None:
        self._client = client

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        headers = {k: v for k, v in request.headers.items() if k != "accept-encoding"}
        url, content = str(request.url), request.read()
        got = self._client.request(request.method, url, headers=headers, content=content)
        return httpx2.Response(200, json=got.json())


@contextmanager
def _unwrapped() -> Iterator[None]:
    """The package reports whatever its transport raises as a connection error."""
    try:
        yield
    except anthropic.APIConnectionError as error:
        raise error.__cause__ or error from None


class AnthropicProvider(HttpProvider):
    def __init__(self, settings: ModelSettings) -> None:
        key = read_key(settings, "ANTHROPIC_API_KEY")
        url = (settings.base_url or os.environ.get("ANTHROPIC_BASE_URL") or DEFAULT_URL).strip()
        advice = Advice(
            key=f"Check {settings.api_key_env or 'ANTHROPIC_API_KEY'}.",
            model="Check the model's name, and that the base URL does not end in /v1.",
            server="Check the network, and base_url or ANTHROPIC_BASE_URL if you set one.",
        )
        super().__init__(settings, url, key, advice)
        self._output_limit = settings.output_limit or DEFAULT_OUTPUT_LIMIT
        self._fields = with_extra(self._sampling(), settings.extra)
        require_key(settings, key, "set ANTHROPIC_API_KEY.")
        transport = _Through(httpx.Client(**self._connection.client_options))
        self._client = anthropic.Anthropic(
            api_key=key,
            base_url=url,
            max_retries=0,
            timeout=settings.timeout,  # left alone, it refuses a large output limit
            http_client=httpx2.Client(transport=transport, trust_env=False),
        )

    def _sampling(self) -> dict[str, Any]:
        settings = self._settings
        budget, effort = settings.thinking_budget, settings.reasoning_effort
        if effort in ("none", "minimal"):
            raise Misconfigured(
                f"{settings.title}: the least reasoning_effort is low; for no thinking, set "
                "`thinking_budget: 0`."
            )
        thinking: dict[str, Any] | None = None
        if budget in (0, -1):
            thinking = {"type": "adaptive" if budget else "disabled"}
        elif budget:
            if not LEAST_BUDGET <= budget < self._output_limit:
                raise Misconfigured(
                    f"{settings.title}: thinking_budget must be at least {LEAST_BUDGET} and below "
                    f"output_limit ({self._output_limit}); change one of them."
                )
            thinking = {"type": "enabled", "budget_tokens": budget}
        return present(
            temperature=settings.temperature,
            top_p=settings.top_p,
            thinking=thinking,
            output_config=effort and {"effort": effort},
        )

    def _look_up(self) -> ModelInfo:
        try:
            with _unwrapped():
                model = self._client.models.retrieve(self._settings.name)
        except HttpRefusal as refusal:
            # A gateway may serve messages alone.
            unknown = (error_object(refusal.response.text) or {}).get("type") == "not_found_error"
            if unknown or refusal.response.status_code not in NO_LISTING:
                raise
            return ModelInfo(self._context())
        if not model.id:
            raise ValueError("no model in the answer")
        if model.lifecycle == "retired":
            raise Misconfigured("this model has been retired; choose a current one.")
        if model.max_tokens and self._output_limit > model.max_tokens:
            raise Misconfigured(
                f"it writes no more than that; set `output_limit: {model.max_tokens}`."
            )
        return ModelInfo(self._context(model.max_input_tokens), model.id)

    def _generate(self, prompt: Prompt) -> Reply:
        messages: Any = prompt.exchanges
        with _unwrapped():
            message = self._client.messages.create(
                model=self._settings.name,
                max_tokens=self._output_limit,
                system=prompt.system or anthropic.omit,
                messages=messages,
                extra_body=self._fields,
            )
        if not message.stop_reason:
            raise Transient("the server sent no finished message.")
        usage = message.usage
        read = token_count(usage and usage.input_tokens)
        if read is not None:
            read += (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
        return Reply(
            text="".join(block.text for block in message.content if block.type == "text"),
            finish=FINISHES.get(message.stop_reason, "stop"),
            reasoning="".join(b.thinking for b in message.content if b.type == "thinking"),
            input_tokens=read,
            output_tokens=token_count(usage and usage.output_tokens),
            model_version=message.model,
        )
