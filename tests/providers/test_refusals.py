import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from providers.faults import (
    Misconfigured,
    PromptTooLarge,
    ProviderFault,
    QuotaExhausted,
    RateLimited,
    Transient,
)
from providers.refusals import Advice, classify
from providers.waits import quota_zone
from tests.model_faults import PER_DAY, PER_MINUTE, Raw, error, gemini_quota

NOW = datetime(2026, 7, 1, 12, tzinfo=UTC)
ADVICE = Advice(key="Fix the key.", model="Fix the name.", server="Fix the server.")


def fault(raw, advice=ADVICE, now=NOW):
    return classify(raw.status, raw.headers, raw.content.decode(), advice, now)


@pytest.mark.parametrize(
    ("headers", "message", "seconds"),
    [
        ({"Retry-After": "7"}, "", 7),
        ({"Retry-After": "0.5"}, "", 0.5),
        ({"Retry-After": "Wed, 01 Jul 2026 12:00:30 GMT"}, "", 30),
        ({"Retry-After": "Wed, 01 Jul 2026 11:00:00 GMT"}, "", 0),
        ({"Retry-After": "2", "retry-after-ms": "1500"}, "", 1.5),
        ({"X-RateLimit-Reset": str(int(NOW.timestamp()) + 9)}, "", 9),
        ({}, "Please try again in 1m2.5s.", 62.5),
        ({}, "Please try again in 250ms.", 0.25),
        *(({"Retry-After": odd}, "", None) for odd in ["soon", "-1", "nan", "inf", "9" * 14]),
    ],
)
def test_every_form_of_wait_is_read(headers, message, seconds):
    limited = fault(error("openai", 429, message, headers))
    assert (type(limited), limited.retry_after) == (RateLimited, seconds)


@pytest.mark.parametrize("quota", [PER_MINUTE, "GenerateContentInputTokensPerModelPerMinute"])
def test_gemini_minute_limits_wait_as_told(quota):
    limited = fault(gemini_quota(quota))
    assert (type(limited), limited.retry_after) == (RateLimited, 36)


@pytest.mark.parametrize(
    ("now", "reset"),
    [
        (NOW, datetime(2026, 7, 2, 7, tzinfo=UTC)),
        (datetime(2026, 12, 1, 7, tzinfo=UTC), datetime(2026, 12, 1, 8, tzinfo=UTC)),
    ],
)
def test_gemini_daily_quota_lasts_to_pacific_midnight_whatever_its_delay_says(now, reset):
    advice = replace(ADVICE, quota_zone=quota_zone("gemini"))
    assert fault(gemini_quota(PER_MINUTE, PER_DAY), advice, now).resume_at == reset


def test_openrouter_daily_quota_is_read_from_the_headers_in_its_body():
    reset = NOW + timedelta(hours=3)
    metadata = {"headers": {"X-RateLimit-Reset": str(int(reset.timestamp() * 1000))}}
    body = {"code": 429, "message": "Limit exceeded: free-models-per-day", "metadata": metadata}
    assert [fault(Raw(status, {"error": body})).resume_at for status in (429, 200)] == [reset] * 2


def test_groq_daily_quota_ends_when_it_says():
    raw = error("openai", 429, "Limit on tokens per day (TPD). Please try again in 9m38.016s.")
    assert fault(raw).resume_at == NOW + timedelta(seconds=578.016)


def test_a_long_wait_parks_the_model():
    raw = error("openai", 429, "Slow down.", {"Retry-After": "7200"})
    assert fault(raw).resume_at == NOW + timedelta(hours=2)


@pytest.mark.parametrize(
    ("raw", "kind", "said"),
    [
        (gemini_quota(PER_DAY, limit=0), Misconfigured, "no allowance"),
        (error("openai", 429, "limit: 0.5 per second"), RateLimited, "429"),
        (error("openai", 402, "Pay."), QuotaExhausted, "add credit"),
        (Raw(429, {"error": {"type": "insufficient_quota"}}), QuotaExhausted, "add credit"),
        (Raw(429, {"error": {"code": "insufficient_quota"}}), QuotaExhausted, "add credit"),
        (error("openai", 413, "Tokens per minute: Limit 6000"), PromptTooLarge, "6000"),
        (error("openai", 429, "Request too large for this model"), PromptTooLarge, "room"),
        (error("openai", 400, "No.", code="context_length_exceeded"), PromptTooLarge, "room"),
        (
            error("gemini", 400, "No.", details=[{"reason": "API_KEY_INVALID"}]),
            Misconfigured,
            "key",
        ),
        (error("openai", 400, "Use max_completion_tokens"), Misconfigured, "output_limit_field"),
        (error("ollama", 500, "model requires more system memory"), Misconfigured, "context_size"),
        (error("openai", 408, "Timed out"), Transient, "408"),
        (Raw(502, "<h1>Bad gateway</h1>"), Transient, "Bad gateway"),
        (Raw(404, [{"error": {"message": "Gone"}}]), Misconfigured, "Gone. Fix the name."),
    ],
)
def test_an_error_gets_its_kind_and_remedy(raw, kind, said):
    assert type(fault(raw)) is kind
    assert said in str(fault(raw))


FIELDS = st.sampled_from(["error", "message", "code", "details", "metadata", "headers", "choices"])
DOCUMENTS = st.recursive(
    st.none() | st.integers() | st.text(max_size=9),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(FIELDS, inner),
    max_leaves=8,
)


@given(st.sampled_from([200, 400, 429, 500]), st.text(max_size=20), DOCUMENTS)
def test_any_response_gets_a_fault(status, wait, document):
    body = json.dumps({"error": document})
    assert isinstance(fault(Raw(status, body, {"Retry-After": wait})), ProviderFault)
