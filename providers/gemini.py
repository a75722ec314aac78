"""Google's Gemini API, through `google-genai`."""

import os

import httpx
from google import genai
from google.genai import types

from providers.connection import Connection
from providers.faults import Misconfigured, Transient
from providers.keys import read_key
from providers.protocol import Finish, ModelInfo, ModelSettings, Prompt, Reply
from providers.refusals import Advice
from providers.waits import quota_zone

DEFAULT_URL = "https://generativelanguage.googleapis.com/"
# Every other reason (safety, recitation and the rest) means that the answer was withheld.
FINISHES: dict[types.FinishReason | None, Finish] = {
    None: "stop",
    types.FinishReason.STOP: "stop",
    types.FinishReason.MAX_TOKENS: "length",
}


class GeminiProvider:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        key = read_key(settings, "GOOGLE_API_KEY", "GEMINI_API_KEY")
        if not key:
            raise Misconfigured(
                f"{settings.title}: set GEMINI_API_KEY to a key from aistudio.google.com/apikey."
            )
        url = (settings.base_url or os.environ.get("GOOGLE_GEMINI_BASE_URL") or DEFAULT_URL).strip()
        variable = settings.api_key_env or "GEMINI_API_KEY, or GOOGLE_API_KEY, which wins over it"
        advice = Advice(
            key=f"Check {variable}.",
            model="Check the model's name at ai.google.dev/gemini-api/docs/models.",
            server="Check the network, and base_url or GOOGLE_GEMINI_BASE_URL if you set one.",
            quota_zone=quota_zone("gemini"),
        )
        self._connection = Connection(settings, url, key, advice)
        options = types.HttpOptions(
            base_url=url,
            retry_options=types.HttpRetryOptions(attempts=1),
            httpx_client=httpx.Client(**self._connection.client_options),
        )
        self._client = genai.Client(vertexai=False, api_key=key, http_options=options)

    def check(self) -> ModelInfo:
        return self._connection.check(self._look_up)

    def complete(self, prompt: Prompt) -> Reply:
        return self._connection.complete(self._generate, prompt)

    def _look_up(self) -> ModelInfo:
        model = self._client.models.get(model=self._settings.name)
        if not model.name:
            raise ValueError("no model in the answer")
        if model.supported_actions and "generateContent" not in model.supported_actions:
            raise Misconfigured("this model does not generate text; choose one that does.")
        sizes = (model.input_token_limit, self._settings.context_size)
        return ModelInfo(min(filter(None, sizes), default=None), model.version)

    def _generate(self, prompt: Prompt) -> Reply:
        settings = self._settings
        config = types.GenerateContentConfig(
            system_instruction=prompt.system or None,
            temperature=settings.temperature,
            seed=prompt.seed,
            max_output_tokens=settings.output_limit,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
        if settings.thinking_budget is not None:
            config.thinking_config = types.ThinkingConfig(thinking_budget=settings.thinking_budget)
        response = self._client.models.generate_content(
            model=settings.name, contents=prompt.user, config=config
        )
        return _reply(response)


def _reply(response: types.GenerateContentResponse) -> Reply:
    candidate = response.candidates[0] if response.candidates else types.Candidate()
    parts = (candidate.content.parts if candidate.content else None) or []
    blocked = bool(response.prompt_feedback and response.prompt_feedback.block_reason)
    # With no candidate, block or token count, nothing shows that a model ever ran.
    if not (response.candidates or blocked or response.usage_metadata):
        raise Transient("the server sent an empty response.")
    usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    spent = [n for n in (usage.candidates_token_count, usage.thoughts_token_count) if n is not None]
    return Reply(
        text="".join(part.text or "" for part in parts if not part.thought),
        finish="blocked" if blocked else FINISHES.get(candidate.finish_reason, "blocked"),
        reasoning="".join(part.text or "" for part in parts if part.thought),
        input_tokens=usage.prompt_token_count,
        output_tokens=sum(spent) if spent else None,
        model_version=response.model_version,
    )
