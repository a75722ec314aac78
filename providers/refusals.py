"""Decides which fault an error response is. The protocols share one set of rules,
since gateways pass one provider's errors on in another's envelope."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from providers.faults import (
    Misconfigured,
    PromptTooLarge,
    ProviderFault,
    QuotaExhausted,
    RateLimited,
    RequestRefused,
    Transient,
)
from providers.waits import next_midnight, stated_wait

# A limit that lasts longer than this parks the model, whatever the server calls it.
LONGEST_PAUSE = 15 * 60
NO_LISTING = (400, 404, 405, 422, 501)  # from a server that does not describe its models

_NO_ALLOWANCE = re.compile(r"\blimit: 0(?![.,]?\d)")
_BILLING = re.compile(
    r"insufficient[_ ](?:quota|credits|balance)|credits are depleted|spend(?:ing)? (?:cap|limit)"
    r"|credit balance is too low|specified (?:workspace )?API usage limits",
    re.IGNORECASE,
)
_DAILY = re.compile(r"per[- _]?day|\b[RT]PD\b|\bdaily\b", re.IGNORECASE)
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (?:not valid|expired)|invalid_api_key")
_TOO_LARGE = re.compile(
    r"context_length_exceeded|exceed_context_size|maximum (?:context|model) length"
    r"|(?:exceeds?|(?:longer|larger|greater) than) .{0,40}context (?:length|size|window|limit)"
    r"|(?:prompt|input) (?:is )?too long"
    r"|input token count .{0,30}exceeds|request too large|reduce the length of the messages",
    re.IGNORECASE,
)
_NO_MEMORY = re.compile(r"requires more system memory")
_RESPONSES_ONLY = "only supported in v1/responses"
# By what a refusal names.
_REMEDIES = {
    _RESPONSES_ONLY: "Set `api: responses` for this model.",
    r"max_completion_tokens": "Check output_limit, and set "
    "`output_limit_field: max_completion_tokens` (or max_tokens, if the server takes that).",
    r"\btemperature\b": "Set `temperature: null` for this model, to send none.",
    r"\btop_?p\b": "Remove this model's top_p.",
    r"(?:\b|_)seed\b": "Set `send_seed: false` for this model.",
    r"think|budget|effort": "Change or remove this model's reasoning_effort or thinking_budget.",
}


@dataclass(frozen=True)
class Advice:
    """One provider's remedies, and the zone at whose midnight its daily quotas start again."""

    key: str
    model: str
    server: str
    too_large: str = "Use a model or a plan with room for it."
    quota_zone: tzinfo = UTC


def classify(
    status: int, headers: Mapping[str, str], body: str, advice: Advice, now: datetime
) -> ProviderFault:
    """The fault for an error response, or for a 200 whose body is an error."""
    error = error_object(body) or {"message": body}
    if status < 300:
        code = str(error.get("code"))
        status = int(code) if re.fullmatch(r"[45]\d\d", code) else status
    metadata = _mapping(error.get("metadata"))
    message = " ".join(str(part) for part in (error.get("message"), metadata.get("raw")) if part)
    details = _details(error)
    violations = [
        _mapping(violation)
        for detail in details
        if str(detail.get("@type")).endswith("QuotaFailure")
        for violation in _list(detail.get("violations"))
    ]
    labels = [error.get("type"), error.get("code"), *(detail.get("reason") for detail in details)]
    evidence = " ".join(map(str, [message, *labels, *(v.get("quotaId") for v in violations)]))
    said = f"HTTP {status}: {message.strip().rstrip('.') or 'no message'}."

    if status == 429 and _NO_ALLOWANCE.search(message):
        return Misconfigured(
            f"{said} This key has no allowance for the model; choose another or enable billing."
        )
    if status == 402 or (status < 500 and _BILLING.search(evidence)):
        return QuotaExhausted(f"{said} Waiting will not help; add credit or raise the cap.")
    if status == 413 or _TOO_LARGE.search(evidence):
        return PromptTooLarge(f"{said} {advice.too_large}")
    all_headers = {**_mapping(metadata.get("headers")), **headers, **_retry_info(details)}
    wait = stated_wait({k.lower(): str(v) for k, v in all_headers.items()}, message, now)
    if status == 429 and _DAILY.search(evidence):
        # Gemini's own delay is that of the minute, even when the day's quota is gone.
        if violations or not wait:
            return QuotaExhausted(said, next_midnight(now, advice.quota_zone))
        return QuotaExhausted(said, now + timedelta(seconds=wait))
    if status == 429 and wait and wait > LONGEST_PAUSE:
        return QuotaExhausted(said, now + timedelta(seconds=wait))
    if status == 429:
        return RateLimited(said, wait)
    if status in (401, 403) or _BAD_KEY.search(evidence):
        return Misconfigured(f"{said} {advice.key}")
    if status == 404:
        other_api = _RESPONSES_ONLY in message
        return Misconfigured(f"{said} {_REMEDIES[_RESPONSES_ONLY] if other_api else advice.model}")
    if _NO_MEMORY.search(message):
        return Misconfigured(f"{said} Lower context_size, or choose a smaller model.")
    if 300 <= status < 400:
        return Misconfigured(f"{said} Redirects are not followed. {advice.server}")
    if 400 <= status < 500 and status not in (408, 409, 425, 498, 499):
        if remedy := _settings_to_change(f"{message} {error.get('param')}"):
            return Misconfigured(f"{said} {remedy}")
        return RequestRefused(f"{said} Check this model's settings.")
    return Transient(said, wait and min(wait, LONGEST_PAUSE))


def error_object(body: str) -> Mapping[str, Any] | None:
    """The error that a JSON body reports, wherever it is put."""
    try:
        document = json.loads(body)
    except (ValueError, RecursionError):
        return None
    top = _mapping(document[0] if isinstance(document, list) and document else document)
    choice = _mapping(next(iter(_list(top.get("choices"))), None))
    error = top.get("error") or choice.get("error") or (top.get("object") == "error" and top)
    if not error:
        return None
    return error if isinstance(error, dict) else {"message": error}


def stopped_a_loop(body: str) -> bool:
    """Ollama reports a model that repeats itself as an error. That is the model's answer."""
    return "token repeat limit reached" in str((error_object(body) or {}).get("message"))


def _settings_to_change(message: str) -> str:
    named = (remedy for sign, remedy in _REMEDIES.items() if re.search(sign, message, re.I))
    return " ".join(named)


def _retry_info(details: list[Mapping[str, Any]]) -> dict[str, str]:
    """Gemini's delay, as the header that it stands for."""
    hint = next((d for d in details if str(d.get("@type")).endswith("RetryInfo")), None)
    return {"retry-after": str(hint.get("retryDelay"))} if hint else {}


def _details(error: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    return [_mapping(detail) for detail in _list(error.get("details"))]


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
