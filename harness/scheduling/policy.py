"""What each provider fault means. None of them ever becomes a result."""

import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from providers.faults import ProviderFault, QuotaExhausted, RateLimited, RequestRefused, Transient

# How often one call is tried before its model is parked. Any other fault parks it at once.
TRIES: dict[type[ProviderFault], int] = {RateLimited: 10, Transient: 7}
FAILING_TASKS = 3  # in a row, before it is the model that is parked and not only their runs
FIRST_BACKOFF = 0.5
LONGEST_BACKOFF = 60.0
LONGEST_WAIT = 300.0  # told to wait longer than this, the model is parked until then
REST = timedelta(minutes=5)  # for a model that keeps failing without saying for how long
REPLY_TOKENS = 2048  # the most room that a reply is assumed to need


def room_for_reply(prompt_tokens: int, output_limit: int | None) -> int:
    """With less context than this left over, a failure would say nothing of the model."""
    return min(prompt_tokens // 2, REPLY_TOKENS, output_limit or REPLY_TOKENS)


@dataclass(frozen=True)
class Retry:
    seconds: float


@dataclass(frozen=True)
class Park:
    reason: str
    resume_at: datetime | None = None  # None: waiting will not help
    misconfigured: bool = False
    maybe_the_prompt: bool = False  # one prompt may always fail, while others would work


def decide(fault: ProviderFault, tries: int) -> Retry | Park:
    """What to do after the `tries`-th failure of one call."""
    if isinstance(fault, QuotaExhausted):
        return Park(str(fault), fault.resume_at)
    if not isinstance(fault, Transient):
        return Park(str(fault), misconfigured=True, maybe_the_prompt=type(fault) is RequestRefused)
    told = fault.retry_after
    if told is not None and told > LONGEST_WAIT:
        return Park(str(fault), datetime.now(UTC) + timedelta(seconds=min(told, 1e8)))
    if tries >= next(most for kind, most in TRIES.items() if isinstance(fault, kind)):
        return Park(
            f"{fault} (tried {tries} times)",
            datetime.now(UTC) + REST,
            maybe_the_prompt=type(fault) is Transient,
        )
    if told is not None:
        return Retry(max(told, 0.0))
    return Retry(min(FIRST_BACKOFF * 2 ** (tries - 1), LONGEST_BACKOFF) * random.uniform(0.5, 1))
