"""The request and the answer of chat completions."""

from typing import Any

from providers.faults import Misconfigured, PromptTooLarge, Transient
from providers.http_provider import present, token_count
from providers.protocol import Finish, ModelSettings, Prompt, Reply
from providers.reasoning import split_reasoning

FINISHES: dict[str, Finish] = {"length": "length", "content_filter": "blocked"}
BROKEN_FINISHES = ("error", "abort", "insufficient_system_resource")
# Code and prose run at under five bytes a token, and a cut to half the context doubles that.
_SUSPECT_BYTES_PER_TOKEN = 5
_IMPOSSIBLE_BYTES_PER_TOKEN = 6.5
_LEAST_CUT = 128
_KEPT = 8  # tokens that Ollama keeps beyond half the context


def chat_request(settings: ModelSettings, prompt: Prompt, limit_field: str) -> dict[str, Any]:
    return present(
        model=settings.name,
        messages=prompt.messages,
        temperature=settings.temperature,
        top_p=settings.top_p,
        seed=prompt.seed if settings.send_seed else None,
        reasoning_effort=settings.reasoning_effort,
        **{limit_field: settings.output_limit},
    )


def chat_reply(body: Any) -> Reply:
    choice, usage = body["choices"][0], body.get("usage") or {}
    message, reason = choice["message"], choice.get("finish_reason")
    if reason in BROKEN_FINISHES:
        raise Transient(f'the server broke off its answer ("{reason}").')
    reported = message.get("reasoning") or message.get("reasoning_content")
    text, reasoning = split_reasoning(_text(message.get("content")), reported)
    declined = None if text else message.get("refusal")
    return Reply(
        text=declined or text,
        finish="blocked" if declined else FINISHES.get(reason, "stop"),
        reasoning=reasoning,
        input_tokens=token_count(usage.get("prompt_tokens")),
        output_tokens=token_count(usage.get("completion_tokens")),
        model_version=body.get("model"),
    )


def refuse_cut_by_ollama(settings: ModelSettings, prompt: Prompt, tokens: int) -> None:
    """Ollama's /v1 silently cuts a long prompt, to its context or to about half of it. The context
    is a power of two unless the user chose it."""
    remedy = f"Use ollama:{settings.name}, which sets the context size."
    if prompt.dialogue:
        raise Misconfigured(f"Ollama's /v1 drops early messages, and does not say so. {remedy}")

    def is_context(size: int) -> bool:
        return size == settings.context_size or (size >= 2048 and size.bit_count() == 1)

    halved = any(is_context(2 * tokens - kept) for kept in range(2 * _KEPT))
    most = _SUSPECT_BYTES_PER_TOKEN if halved else _IMPOSSIBLE_BYTES_PER_TOKEN
    sent = len((prompt.system + prompt.user).encode(errors="replace"))
    if is_context(tokens) or (tokens >= _LEAST_CUT and sent > most * tokens):
        raise PromptTooLarge(f"Ollama cut the prompt to {tokens} tokens. {remedy}")


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""
