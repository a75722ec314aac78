"""The request and the answer of the Responses API, which has no seed."""

from typing import Any

from providers.faults import Transient
from providers.http_provider import present, token_count
from providers.protocol import Finish, ModelSettings, Prompt, Reply
from providers.reasoning import split_reasoning


def responses_request(settings: ModelSettings, prompt: Prompt) -> dict[str, Any]:
    return present(
        model=settings.name,
        instructions=prompt.system or None,
        input=prompt.exchanges,
        temperature=settings.temperature,
        top_p=settings.top_p,
        max_output_tokens=settings.output_limit,
        reasoning=settings.reasoning_effort and {"effort": settings.reasoning_effort},
        store=False,
    )


def responses_reply(body: Any) -> Reply:
    status, usage = body.get("status") or "completed", body.get("usage") or {}
    if status not in ("completed", "incomplete"):
        raise Transient(f'the server did not finish its answer ("{status}").')
    parts = [
        part
        for item in body["output"]
        for part in (*(item.get("summary") or ()), *(item.get("content") or ()))
    ]

    def joined(*kinds: str, field: str = "text") -> str:
        return "\n".join(part[field] for part in parts if part.get("type") in kinds)

    text, reasoning = split_reasoning(
        joined("output_text"), joined("summary_text", "reasoning_text")
    )
    declined = "" if text else joined("refusal", field="refusal")
    finish: Finish = "length" if status == "incomplete" else "stop"
    if declined or (body.get("incomplete_details") or {}).get("reason") == "content_filter":
        finish = "blocked"
    return Reply(
        text=declined or text,
        finish=finish,
        reasoning=reasoning,
        input_tokens=token_count(usage.get("input_tokens")),
        output_tokens=token_count(usage.get("output_tokens")),
        model_version=body.get("model"),
    )
