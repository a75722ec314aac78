"""Why a call gave no reply. Messages never hold a key."""

from datetime import datetime


class ProviderFault(Exception):
    """A call failed for a reason that is not the model's answer."""


class Transient(ProviderFault):
    """A 5xx, reset or time-out: the same call may work shortly."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimited(Transient):
    """A per-minute limit: every call to this model should slow down."""


class QuotaExhausted(ProviderFault):
    """A daily quota or spend cap. `resume_at` is None where waiting alone will not help."""

    def __init__(self, message: str, resume_at: datetime | None = None) -> None:
        super().__init__(message)
        self.resume_at = resume_at


class Misconfigured(ProviderFault):
    """A bad key, unknown model, absent server or no allowance. The message gives the remedy."""


class MissingKey(Misconfigured):
    """Raised only once the settings have been found sound, so that a dry run can check them."""


class RequestRefused(Misconfigured):
    """A refusal whose cause is not known: it may be a setting, or this one prompt."""


class PromptTooLarge(ProviderFault):
    """The prompt does not fit the model, and was not silently cut."""
