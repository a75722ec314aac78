"""The error responses that `tests.model_server` can give, in each protocol's own shape."""

import json
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Raw:
    """An exact HTTP response. A body that is not text or bytes is sent as JSON."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)

    @property
    def content(self):
        if isinstance(self.body, bytes):
            return self.body
        return (self.body if isinstance(self.body, str) else json.dumps(self.body)).encode()


_ANTHROPIC_TYPES = {400: "invalid_request_error", 404: "not_found_error", 429: "rate_limit_error"}


def error(protocol, status, message, headers=None, *, code=None, details=(), sent_as=None):
    bodies = {
        "ollama": message,
        "openai": {"message": message, "type": code, "code": code or status},
        "gemini": {"code": status, "message": message, "status": code, "details": list(details)},
        "anthropic": {
            "type": code or _ANTHROPIC_TYPES.get(status, "api_error"),
            "message": message,
        },
    }
    bodies["responses"] = bodies["openai"]
    return Raw(sent_as or status, {"error": bodies[protocol]}, headers or {})


def gemini_quota(*quota_ids, delay=36.0, limit=20):
    kind = "type.googleapis.com/google.rpc."
    details = [
        {"@type": kind + "RetryInfo", "retryDelay": f"{delay:g}s"},
        {"@type": kind + "QuotaFailure", "violations": [{"quotaId": id} for id in quota_ids]},
    ]
    message = f"You exceeded your current quota. Quota exceeded for metric: x, limit: {limit}"
    return error("gemini", 429, message, code="RESOURCE_EXHAUSTED", details=details)


PER_MINUTE = "GenerateRequestsPerMinutePerProjectPerModel-FreeTier"
PER_DAY = "GenerateRequestsPerDayPerProjectPerModel-FreeTier"


def fault_response(name, protocol, key, retry_after):
    """The response for a fault that has one. KeyError for any other name."""
    if protocol == "gemini":
        quotas = {
            "minute": gemini_quota(PER_MINUTE, delay=retry_after),
            "daily": gemini_quota(PER_MINUTE, PER_DAY),
            "zero": gemini_quota(PER_DAY, limit=0),
        }
    else:
        wait = {"Retry-After": f"{retry_after:g}"}
        daily = "Rate limit reached on tokens per day (TPD). Please try again in 9h38m1.5s."
        quotas = {
            "minute": error(protocol, 429, "Rate limit reached on requests per minute.", wait),
            "daily": error(protocol, 429, daily),
            "zero": error(protocol, 429, "Not included in your plan, limit: 0"),
        }
    too_large = {
        "ollama": "the input length exceeds the context length",
        "gemini": "The input token count (9) exceeds the maximum number of tokens allowed (8).",
        "openai": "This model's maximum context length is 8 tokens.",
        "responses": "Your input exceeds the context window of this model.",
        "anthropic": "prompt is too long: 9 tokens > 8 maximum",
    }
    return {
        **quotas,
        "bare-429": error(protocol, 429, "Resource has been exhausted."),
        "billing": error(protocol, 429, "Your credits are depleted.", code="insufficient_quota"),
        "500": error(protocol, 500, "Internal error."),
        "503": error(protocol, 503, "The model is overloaded."),
        "error-in-200": error(protocol, 502, "Upstream failed.", sent_as=200),
        "html": Raw(200, "<html>Sign in to this network</html>"),
        "echo-key": error(protocol, 403, f"Consumer 'api_key:{key}' has been suspended."),
        "echo-key-500": error(protocol, 500, f"Could not handle the request from {key}."),
        "too-large": error(protocol, 400, too_large[protocol]),
    }[name]
