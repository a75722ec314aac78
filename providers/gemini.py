"""Google's Gemini API, through `google-genai`."""

import os

import httpx
from google import genai
from google.genai import types

from providers.faults import Misconfigured, Transient
from providers.http_provider import HttpProvider
from providers.keys import read_key, require_key
from providers.protocol import Finish, ModelInfo, ModelSettings, Prompt, Reply
from providers.refusals import Advice
from providers.waits import quota_zone

DEFAULT_URL = "https://generativelanguage.googleapis.com/"
# Every other reason (safety, recitation and the rest) means that the answer was withheld.
FINISHES: dict[types.FinishReason | None, Finish] = {
    None: "stop",
    types.FinishReason.STOP: "stop",
    types.FinishReason.MAX_TOKENS: "length",
    types.FinishReason.CONTINUATION: "length",
}


class GeminiProvider(HttpProvider):
    def __init__(self, settings: ModelSettings) -> None:
        key = read_key(settings, "GOOGLE_API_KEY", "GEMINI_API_KEY")
        url = (settings.base_url or os.environ.get("GOOGLE_GEMINI_BASE_URL") or DEFAULT_URL).strip()
        variable = settings.api_key_env or "GEMINI_API_KEY, or GOOGLE_API_KEY, which wins over it"
        advice = Advice(
            key=f"Check {variable}.",
            model="Check the model's name at ai.google.dev/gemini-api/docs/models.",
            server="Check the network, and base_url or GOOGLE_GEMINI_BASE_URL if you set one.",
            quota_zone=quota_zone("gemini"),
        )
        super().__init__(settings, url, key, advice)
        self._refuse_budget_with_effort()
        self._thinking = _thinking(settings)
        require_key(settings, key, "set GEMINI_API_KEY to a key from aistudio.google.com/apikey.")
        options = types.HttpOptions(
            base_url=url,
            retry_options=types.HttpRetryOptions(attempts=1),
            httpx_client=httpx.Client(**self._connection.client_options),
        )
        self._client = genai.Client(vertexai=False, api_key=key, http_options=options)

    def _look_up(self) -> ModelInfo:
        model = self._client.models.get(model=self._settings.name)
        if not model.name:
            raise ValueError("no model in the answer")
        if model.supported_actions and "generateContent" not in model.supported_actions:
            raise Misconfigured("this model does not generate text; choose one that does.")
        return ModelInfo(self._context(model.input_token_limit), model.version)

    def _generate(self, prompt: Prompt) -> Reply:
        settings = self._settings
        config = types.GenerateContentConfig(
            system_instruction=prompt.system or None,
            temperature=settings.temperature,
            top_p=settings.top_p,
            seed=prompt.seed if settings.send_seed else None,
            max_output_tokens=settings.output_limit,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
            # Left on, the package makes further requests that no limit of ours would count.
            automatic_continuation=False,
            thinking_config=self._thinking,
            http_options=types.HttpOptions(extra_body=settings.extra),
        )
        roles = {"user": "user", "assistant": "model"}
        contents: list[types.ContentUnionDict] = [
            types.Content(role=roles[one["role"]], parts=[types.Part(text=one["content"])])
            for one in prompt.exchanges
        ]
        response = self._client.models.generate_content(
            model=settings.name, contents=contents, config=config
        )
        return _reply(response)


def _thinking(settings: ModelSettings) -> types.ThinkingConfig | None:
    if effort := settings.reasoning_effort:
        if effort.upper() not in types.ThinkingLevel.__members__:
            raise Misconfigured(
                f'{settings.title}: Gemini has no thinking level "{effort}"; set reasoning_effort '
                "to minimal, low, medium, high or xhigh."
            )
        return types.ThinkingConfig(thinking_level=types.ThinkingLevel[effort.upper()])
    budget = settings.thinking_budget
    return None if budget is None else types.ThinkingConfig(thinking_budget=budget)


def _reply(response: types.GenerateContentResponse) -> Reply:
    candidate = response.candidates[0] if response.candidates else types.Candidate()
    parts = (candidate.content.parts if candidate.content else None) or []
    blocked = bool(response.prompt_feedback and response.prompt_feedback.block_reason)
    # With no candidate, block or token count, nothing shows that a model ever ran.
    if not (response.candidates or blocked or response.usage_metadata):
        raise Transient("the server sent an empty response.")
    usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    spent = [n for n in (usage.candidates_token_count, usage.thoughts_token_count) if n is not None]
    unfinished = candidate.continuation_token and not candidate.finish_reason
    finish = "length" if unfinished else FINISHES.get(candidate.finish_reason, "blocked")
    return Reply(
        text="".join(part.text or "" for part in parts if not part.thought),
        finish="blocked" if blocked else finish,
        reasoning="".join(part.text or "" for part in parts if part.thought),
        input_tokens=usage.prompt_token_count,
        output_tokens=sum(spent) if spent else None,
        model_version=response.model_version,
    )
