"""An Ollama server, through the `ollama` package."""

import json
import os
from collections.abc import Generator, Mapping
from typing import Any

import httpx
import ollama
from pydantic import ValidationError

from providers.faults import Misconfigured, PromptTooLarge, Transient
from providers.http_provider import HttpProvider, present, with_extra
from providers.keys import read_key, require_key
from providers.protocol import ModelInfo, ModelSettings, Prompt, Reply
from providers.reasoning import split_reasoning
from providers.refusals import Advice

DEFAULT_HOST = "127.0.0.1:11434"
# The server's own default of 4096 holds no task. This holds the largest with a long answer.
DEFAULT_CONTEXT = 32768
# Without a limit, a model that loops writes until the context is full.
DEFAULT_OUTPUT_LIMIT = 16384
TOO_LARGE = "Raise this model's context_size, if the model allows more."


class _NeverTruncate(httpx.Auth):
    """Adds two fields that `chat()` does not expose. Without them the server silently cuts a long
    prompt, and drops its start while answering. An auth flow is httpx's way to swap a request."""

    def __init__(self, login: httpx.URL, extra: Mapping[str, Any] | None) -> None:
        self._extra = extra
        self._basic = httpx.BasicAuth(login.username, login.password) if login.userinfo else None

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        if request.url.path.endswith("/api/chat"):
            body = with_extra(json.loads(request.content), self._extra)
            body |= {"truncate": False, "shift": False}
            del request.headers["Content-Length"]
            request = httpx.Request("POST", request.url, headers=request.headers, json=body)
        yield next(self._basic.auth_flow(request)) if self._basic else request


class OllamaProvider(HttpProvider):
    def __init__(self, settings: ModelSettings) -> None:
        host = (settings.base_url or os.environ.get("OLLAMA_HOST") or DEFAULT_HOST).strip()
        url = host if "://" in host else f"http://{'127.0.0.1' * host.startswith(':')}{host}"
        key = read_key(settings, "OLLAMA_API_KEY")
        advice = Advice(
            key=f"Check {settings.api_key_env or 'OLLAMA_API_KEY'}, or run `ollama signin`.",
            model=f"Run `ollama pull {settings.name}`.",
            server="Start it with `ollama serve`, or correct base_url or OLLAMA_HOST.",
            too_large=TOO_LARGE,
        )
        super().__init__(settings, url, key, advice)
        self._refuse_budget_with_effort()
        options = (settings.extra or {}).get("options")
        if isinstance(options, dict) and options.keys() & {"num_ctx", "num_predict"}:
            raise Misconfigured(
                f"{settings.title}: set context_size and output_limit, in place of num_ctx and "
                "num_predict under extra."
            )
        require_key(settings, key)
        self._client = ollama.Client(
            host,
            headers={"Authorization": f"Bearer {key}"} if key else None,
            auth=_NeverTruncate(httpx.URL(url), settings.extra),
            **self._connection.client_options,
        )

    def _look_up(self) -> ModelInfo:
        try:
            shown = self._client.show(self._settings.name)
        except ValidationError:
            # The package insists on `model_info`, which the server leaves out where it has none.
            shown = ollama.ShowResponse(model_info=None)
        if shown.capabilities and "completion" not in shown.capabilities:
            raise Misconfigured("this model does not generate text; choose one that does.")
        facts = shown.modelinfo or {}
        wanted = self._settings.context_size or DEFAULT_CONTEXT
        # The server silently caps the context at what the model was trained for.
        most = facts.get(f"{facts.get('general.architecture')}.context_length") or wanted
        return ModelInfo(min(wanted, most), self._digest())

    def _digest(self) -> str | None:
        name = self._settings.name.casefold()
        for listed in self._client.list().models:
            if (listed.model or "").casefold() in (name, f"{name}:latest"):
                return listed.digest
        return None

    def _generate(self, prompt: Prompt) -> Reply:
        settings = self._settings
        # Read for every call, since a pull can replace the model in the middle of a matrix.
        info = self._look_up()
        options = present(
            temperature=settings.temperature,
            top_p=settings.top_p,
            seed=prompt.seed if settings.send_seed else None,
            num_ctx=info.context_size,
            num_predict=settings.output_limit or DEFAULT_OUTPUT_LIMIT,
        )
        think: Any = None if settings.thinking_budget is None else settings.thinking_budget != 0
        if effort := settings.reasoning_effort:
            think = effort != "none" and effort
        response = self._client.chat(settings.name, prompt.messages, options=options, think=think)
        # A server too old to know `truncate` shows the cut only by a full context.
        if info.context_size and (response.prompt_eval_count or 0) >= info.context_size:
            raise PromptTooLarge(
                f"the prompt fills the context of {info.context_size} tokens. {TOO_LARGE}"
            )
        message = response.message
        text, reasoning = split_reasoning(message.content or "", message.thinking)
        if not response.done and not (message.content or message.thinking):
            raise Transient("the server stopped before the model had said anything.")
        return Reply(
            text=text,
            # Not done: the server ended a model that was repeating one token.
            finish="length" if not response.done or response.done_reason == "length" else "stop",
            reasoning=reasoning,
            input_tokens=response.prompt_eval_count,
            output_tokens=response.eval_count,
            model_version=info.model_version,
        )
