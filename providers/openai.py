"""Any server that speaks OpenAI's chat completions: OpenRouter, Groq, vLLM, llama.cpp."""

import difflib
import os
from typing import Any

import httpx

from providers.connection import Connection, HttpRefusal
from providers.faults import Misconfigured, PromptTooLarge, Transient
from providers.keys import read_key
from providers.protocol import Finish, ModelInfo, ModelSettings, Prompt, Reply
from providers.reasoning import split_reasoning
from providers.refusals import Advice, error_object

DEFAULT_URL = "https://api.openai.com/v1"
FINISHES: dict[str, Finish] = {"length": "length", "content_filter": "blocked"}
BROKEN_FINISHES = ("error", "abort", "insufficient_system_resource")
FILTER_CODES = ("content_filter", "content_policy_violation", "invalid_prompt")
# As vLLM, OpenRouter, Groq and Mistral name it.
CONTEXT_FIELDS = ("max_model_len", "context_length", "context_window", "max_context_length")


class OpenAIProvider:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        url = (settings.base_url or os.environ.get("OPENAI_BASE_URL") or DEFAULT_URL).strip()
        key = read_key(settings, "OPENAI_API_KEY")
        if not key and url == DEFAULT_URL:
            raise Misconfigured(
                f"{settings.title}: set OPENAI_API_KEY, or point OPENAI_BASE_URL at your server."
            )
        if settings.thinking_budget is not None:
            raise Misconfigured(
                f"{settings.title}: chat completions have no thinking_budget; remove it."
            )
        advice = Advice(
            key=f"Check {settings.api_key_env or 'OPENAI_API_KEY'}.",
            model="Check the model's name, and that the base URL ends as its docs say (often /v1).",
            server="Check that it runs, and base_url or OPENAI_BASE_URL (often ending in /v1).",
        )
        self._connection = Connection(settings, url, key, advice)
        self._url = httpx.URL(url)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client = httpx.Client(headers=headers, **self._connection.client_options)

    def check(self) -> ModelInfo:
        return self._connection.check(self._look_up)

    def complete(self, prompt: Prompt) -> Reply:
        return self._connection.complete(self._generate, prompt)

    def _endpoint(self, name: str) -> httpx.URL:
        return self._url.copy_with(path=f"{self._url.path.rstrip('/')}/{name}")

    def _look_up(self) -> ModelInfo:
        name, configured = self._settings.name, self._settings.context_size
        try:
            listing = self._client.get(self._endpoint("models")).json()
        except HttpRefusal as refusal:
            # Some servers list no models. A wrong path looks the same, so ask the real endpoint.
            if refusal.response.status_code not in (404, 405, 501):
                raise
            self._prove_chat_endpoint()
            return ModelInfo(configured)
        entries = listing if isinstance(listing, list) else listing["data"] or []
        models = {entry["id"].removeprefix("models/"): entry for entry in entries}
        # Ollama lists "name:latest"; OpenRouter takes "name:variant" and lists only the name.
        spellings = (name.removeprefix("models/"), f"{name}:latest", name.rpartition(":")[0])
        entry = next((models[spelling] for spelling in spellings if spelling in models), None)
        if entry is None:
            close = difflib.get_close_matches(name, models, n=5, cutoff=0)
            raise Misconfigured(
                f'the server has no model "{name}"; the nearest it lists: '
                f"{', '.join(close) or 'none'}."
            )
        sizes = [configured, *(entry.get(field) for field in CONTEXT_FIELDS)]
        return ModelInfo(min((n for n in sizes if isinstance(n, int) and n > 0), default=None))

    def _prove_chat_endpoint(self) -> None:
        """An empty request cannot generate: it is refused as bad where the path is right."""
        try:
            self._client.post(self._endpoint("chat/completions"), json={})
        except HttpRefusal as refusal:
            if refusal.response.status_code in (401, 403, 404):
                raise

    def _generate(self, prompt: Prompt) -> Reply:
        settings = self._settings
        request: dict[str, Any] = {
            "model": settings.name,
            "messages": prompt.messages,
            "temperature": settings.temperature,
            "seed": prompt.seed,
        }
        if settings.output_limit:
            request[settings.output_limit_field] = settings.output_limit
        try:
            body = self._client.post(self._endpoint("chat/completions"), json=request).json()
        except HttpRefusal as refusal:
            if (error_object(refusal.response.text) or {}).get("code") in FILTER_CODES:
                return Reply("", finish="blocked")
            raise
        choice, usage = body["choices"][0], body.get("usage") or {}
        message, reason = choice["message"], choice.get("finish_reason")
        if reason in BROKEN_FINISHES:
            raise Transient(f'the server broke off its answer ("{reason}").')
        if body.get("system_fingerprint") == "fp_ollama":
            self._refuse_cut_prompt(usage.get("prompt_tokens") or 0)
        reported = message.get("reasoning") or message.get("reasoning_content")
        text, reasoning = split_reasoning(_text(message.get("content")), reported)
        declined = None if text else message.get("refusal")
        return Reply(
            text=declined or text,
            finish="blocked" if declined else FINISHES.get(reason, "stop"),
            reasoning=reasoning,
            input_tokens=_count(usage.get("prompt_tokens")),
            output_tokens=_count(usage.get("completion_tokens")),
            model_version=body.get("model"),
        )

    def _refuse_cut_prompt(self, tokens: int) -> None:
        """Ollama's /v1 cuts a long prompt silently. The only sign is a count equal to the context,
        which is a power of two unless the user chose it."""
        if tokens == self._settings.context_size or (tokens >= 2048 and tokens.bit_count() == 1):
            raise PromptTooLarge(
                f"Ollama cut the prompt to {tokens} tokens. Use ollama:{self._settings.name}, "
                "which sets the context size."
            )


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""


def _count(value: object) -> int | None:
    return value if isinstance(value, int) else None
