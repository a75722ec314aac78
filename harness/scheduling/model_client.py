"""The one way to a model: it limits, retries and parks, so callers get a reply or nothing."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime

from harness.scheduling.daily_quota import DailyQuota
from harness.scheduling.events import Listener, Notice
from harness.scheduling.limits import Budget, Halted, RateLimiter
from harness.scheduling.policy import FAILING_TASKS, Park, decide
from journal.artifacts import Turn
from providers.faults import Misconfigured, PromptTooLarge, ProviderFault, RateLimited, Transient
from providers.protocol import ModelInfo, ModelSettings, Prompt, Reply
from providers.registry import load_provider
from providers.tokens import estimate_tokens

_CHECK_TRIES = 4
_WORTH_MENTIONING = 3.0


def _storable(text: str) -> str:
    """JSON from a server may hold half a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def take_turn(complete: Callable[[Prompt], Reply], prompt: Prompt) -> Turn:
    began = time.monotonic()
    reply = complete(prompt)
    return Turn(
        system=_storable(prompt.system),
        prompt=_storable(prompt.user),
        reply=_storable(reply.text),
        reasoning=_storable(reply.reasoning),
        finish=reply.finish,
        input_tokens=reply.input_tokens,
        output_tokens=reply.output_tokens,
        seconds=round(time.monotonic() - began, 3),
        model_version=reply.model_version,
    )


def when(moment: datetime) -> str:
    minutes = max(round((moment - datetime.now(UTC)).total_seconds() / 60), 0)
    return f"{moment.astimezone():%Y-%m-%d %H:%M %Z} (in {minutes // 60} h {minutes % 60} min)"


class ModelClient:
    def __init__(
        self,
        settings: ModelSettings,
        budget: Budget,
        stop: threading.Event,
        listen: Listener,
        *,
        wait: bool,
    ) -> None:
        self.settings = settings
        self.info = ModelInfo()
        self.parked: Park | None = None
        self.set_aside: dict[str, Park] = {}  # tasks whose calls keep failing
        self._failing: set[str] = set()  # since the last answer
        self._provider = load_provider(settings)
        self._limiter = RateLimiter(settings.requests_per_minute, stop)
        self._quota = DailyQuota.of(settings, getattr(self._provider, "account", ""))
        self._calls = threading.Semaphore(settings.concurrency)
        self._budget, self._stop, self._listen, self._wait = budget, stop, listen, wait

    @property
    def context_size(self) -> int | None:
        """The one in force, which the server may have set lower than the settings do."""
        return self.info.context_size or self.settings.context_size

    def check(self) -> None:
        """Find a bad key, an unknown model or an absent server before anything runs."""
        for tries in range(1, _CHECK_TRIES + 1):
            try:
                self.info = self._provider.check()
                return
            except Misconfigured:
                raise
            except ProviderFault as fault:
                decision = decide(fault, tries)
                if isinstance(decision, Park) or tries == _CHECK_TRIES:
                    if type(fault) is not Transient:
                        return  # a limit proves that the key works; the first call will meet it
                    raise Misconfigured(f"{fault}; check the server and try again.") from None
                self._stop.wait(decision.seconds)

    def ask(self, task: str, prompt: Prompt, keep: Callable[[Turn], None]) -> Turn:
        """Raises `Halted` or `PromptTooLarge`. The reply is kept before the next call may start."""
        return self.call(task, lambda: take_turn(self._provider.complete, prompt), keep)

    def call(self, task: str, send: Callable[[], Turn], keep: Callable[[Turn], None]) -> Turn:
        """As `ask`, for any request: `send` makes one, and raises a `ProviderFault` if it fails."""
        with self._calls:
            tries = 0
            while True:
                self._sleep_while_parked()
                if task in self.set_aside:
                    raise Halted
                self._limiter.wait()
                if self.parked:
                    continue
                if cap := self._budget.take_call():
                    self._park(Park(cap))
                    continue
                try:
                    self._quota.take(datetime.now(UTC))
                    turn = send()
                except ProviderFault as fault:
                    self._budget.return_call()
                    if isinstance(fault, PromptTooLarge):
                        raise
                    tries = self._recover(task, fault, tries + 1)
                    continue
                keep(turn)
                self._failing.clear()
                self._limiter.speed_up()
                self._budget.spend(
                    (turn.input_tokens or estimate_tokens(turn.system + turn.prompt))
                    + (turn.output_tokens or estimate_tokens(turn.reply + turn.reasoning))
                )
                return turn

    def _recover(self, task: str, fault: ProviderFault, tries: int) -> int:
        decision = decide(fault, tries)
        if isinstance(decision, Park):
            self._failing.add(task)
            if not decision.maybe_the_prompt or len(self._failing) >= FAILING_TASKS:
                self._park(decision)
            elif self.set_aside.setdefault(task, decision) is decision:
                self._listen(Notice(f"Setting {task} aside for now: {decision.reason}"))
            return 0
        if decision.seconds >= _WORTH_MENTIONING:
            self._listen(Notice(f"Waiting {decision.seconds:.0f} s: {fault}"))
        if isinstance(fault, RateLimited):
            self._limiter.slow_down(decision.seconds)
        else:
            self._stop.wait(decision.seconds)
        return tries

    def _park(self, park: Park) -> None:
        if self.parked is None:
            self.parked = park
            sleeps = f"; sleeping until {when(park.resume_at)}" if park.resume_at else ""
            reason = park.reason.rstrip(".") + (sleeps if self._wait else "")
            self._listen(Notice(f"{self.settings.title} is parked: {reason}."))

    def _sleep_while_parked(self) -> None:
        while park := self.parked:
            if not self._wait or park.resume_at is None:
                raise Halted
            # By the wall clock and in slices, since a closed laptop stops the monotonic one.
            left = (park.resume_at - datetime.now(UTC)).total_seconds()
            if self._stop.wait(min(max(left, 1), 60)):
                raise Halted
            if left <= 1 and self.parked is park:
                self.parked = None
