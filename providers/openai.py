"""OpenAI, and any server that speaks one of its protocols: OpenRouter, Groq, vLLM, llama.cpp."""

import difflib
import json
import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import httpx

from providers.connection import HttpRefusal
from providers.faults import Misconfigured
from providers.http_provider import HttpProvider, with_extra
from providers.keys import read_key, require_key
from providers.openai_chat import chat_reply, chat_request, refuse_cut_by_ollama
from providers.openai_responses import responses_reply, responses_request
from providers.protocol import ModelInfo, ModelSettings, Prompt, Reply
from providers.refusals import NO_LISTING, Advice, error_object

DEFAULT_URL = "https://api.openai.com/v1"
FILTER_CODES = ("content_filter", "content_policy_violation", "invalid_prompt")
# As vLLM, OpenRouter, Groq and Mistral name it.
CONTEXT_FIELDS = ("max_model_len", "context_length", "context_window", "max_context_length")


def _empty_answer(finish: str) -> dict[str, Any]:
    choice = {"index": 0, "message": {"role": "assistant", "content": ""}, "finish_reason": finish}
    return {"object": "chat.completion", "choices": [choice]}


_BLOCKED = _empty_answer("content_filter")


class OpenAIProtocol(HttpProvider):
    takes: tuple[str, ...] = ("api",)

    def __init__(
        self,
        settings: ModelSettings,
        url: str,
        key: str,
        advice: Advice,
        headers: Mapping[str, str],
        usual_limit_field: str,
    ) -> None:
        super().__init__(settings, url, key, advice)
        chosen = "output_limit_field" in settings.model_fields_set
        self.limit_field = settings.output_limit_field if chosen else usual_limit_field
        self._url = httpx.URL(url)
        self._path = "responses" if settings.api == "responses" else "chat/completions"
        self._client = httpx.Client(headers=headers, **self._connection.client_options)

    def _endpoint(self, name: str) -> httpx.URL:
        return self._url.copy_with(path=f"{self._url.path.rstrip('/')}/{name}")

    def _prove_endpoint(self) -> None:
        """A request with no prompt generates nothing, and gets a 400 where the path is right."""
        try:
            self._client.post(self._endpoint(self._path), json={"model": self._settings.name})
        except HttpRefusal as refusal:
            if refusal.response.status_code in (401, 403, 404):
                raise

    def _look_up(self) -> ModelInfo:
        """For a server whose list of models does not help."""
        self._prove_endpoint()
        return ModelInfo(self._context())

    def _generate(self, prompt: Prompt) -> Reply:
        settings = self._settings
        if settings.api == "responses":
            request, read = responses_request(settings, prompt), responses_reply
        else:
            request, read = chat_request(settings, prompt, self.limit_field), chat_reply
        body = self._post(with_extra(request, settings.extra), prompt)
        return chat_reply(body) if body is _BLOCKED else read(body)

    def forward(self, request: Mapping[str, Any]) -> Reply:
        """Send a chat completion that someone else wrote. The text is the whole JSON answer."""

        def send(prompt: Prompt) -> Reply:
            body = self._post(request, prompt)
            return replace(chat_reply(body), text=json.dumps(body))

        said = "\n".join(str(message.get("content") or "") for message in request["messages"])
        reply = self._connection.complete(send, Prompt("", said))
        # A server that stops a model in a loop sends an error, which stands for an empty answer.
        return reply if reply.text else replace(reply, text=json.dumps(_empty_answer("stop")))

    def _post(self, request: Mapping[str, Any], prompt: Prompt) -> Any:
        # In ASCII, since an agent's text may hold half a surrogate pair.
        content, headers = json.dumps(request), {"Content-Type": "application/json"}
        try:
            url = self._endpoint(self._path)
            body = self._client.post(url, content=content, headers=headers).json()
        except HttpRefusal as refusal:
            if (error_object(refusal.response.text) or {}).get("code") in FILTER_CODES:
                return _BLOCKED
            raise
        if body.get("system_fingerprint") == "fp_ollama":
            refuse_cut_by_ollama(self._settings, prompt, chat_reply(body).input_tokens or 0)
        return body


class OpenAIProvider(OpenAIProtocol):
    def __init__(self, settings: ModelSettings) -> None:
        url = (settings.base_url or os.environ.get("OPENAI_BASE_URL") or DEFAULT_URL).strip()
        key = read_key(settings, "OPENAI_API_KEY")
        own = url.rstrip("/") == DEFAULT_URL
        advice = Advice(
            key=f"Check {settings.api_key_env or 'OPENAI_API_KEY'}.",
            model="Check the model's name, and that the base URL ends as its docs say (often /v1).",
            server="Check that it runs, and base_url or OPENAI_BASE_URL (often ending in /v1).",
        )
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        limit_field = "max_completion_tokens" if own else "max_tokens"
        super().__init__(settings, url, key, advice, headers, limit_field)
        remedy = "set OPENAI_API_KEY, or point OPENAI_BASE_URL at your server."
        require_key(settings, key, remedy if own else "")

    def _look_up(self) -> ModelInfo:
        name = self._settings.name
        try:
            listing = self._client.get(self._endpoint("models")).json()
        except HttpRefusal as refusal:
            # Some servers list no models, or not to every key. A wrong path or key looks the same.
            if refusal.response.status_code not in (*NO_LISTING, 403):
                raise
            self._prove_endpoint()
            return ModelInfo(self._context())
        entries = listing if isinstance(listing, list) else listing["data"] or []
        models = {entry["id"].removeprefix("models/"): entry for entry in entries}
        # Ollama lists "name:latest"; OpenRouter takes "name:variant" and lists only the name.
        spellings = (name.removeprefix("models/"), f"{name}:latest", name.rpartition(":")[0])
        entry = next((models[spelling] for spelling in spellings if spelling in models), None)
        if entry is None:
            close = difflib.get_close_matches(name, models, n=5, cutoff=0)
            azure = " For Azure, use azure:DEPLOYMENT." if "azure" in self._url.host else ""
            raise Misconfigured(
                f'the server has no model "{name}"; the nearest it lists: '
                f"{', '.join(close) or 'none'}.{azure}"
            )
        return ModelInfo(self._context(*(entry.get(field) for field in CONTEXT_FIELDS)))
