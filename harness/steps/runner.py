"""Performs a step at most once per content."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from contract_scoring.reference import Reference
from contract_scoring.verdict import Score
from harness.steps.cache import ResultCache, step_key
from harness.steps.executor import Executor
from harness.steps.kinds import Step

T = TypeVar("T")


def _hit_limit(result: object) -> bool:
    return bool(getattr(result, "hit_limit", False))


def _worth_keeping(result: object) -> bool:
    if isinstance(result, Reference) and result.down:
        return False
    return not _hit_limit(result) and not (
        isinstance(result, Score) and result.contract == "unscored"
    )


class StepRunner:
    def __init__(self, executor: Executor, cache: ResultCache | None) -> None:
        self.executor = executor
        self._cache = cache
        self._remembered: dict[str, Any] = {}
        self._locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._finding_lock = threading.Lock()

    def uncached(self, step: Step[T], *, alone: bool = False) -> T:
        """Perform the step now, whatever is cached. With `alone`, no other runs beside it."""
        return self.executor.execute(step, alone=alone)

    def run(self, step: Step[T]) -> T:
        if self._cache is None:
            return self.uncached(step)
        key = step_key(step, self.executor.kind)
        with self._one_at_a_time(key):
            result = self._cache.get(key, step.result_type)
            if result is None:
                result = self.uncached(step)
                if _worth_keeping(result):
                    self._cache.put(key, result)
            return result

    def once(self, step: Step[T]) -> T:
        """For a trusted version: kept in memory too, and tried again alone if it hits a limit."""
        key = "once " + step_key(step, self.executor.kind)
        with self._one_at_a_time(key):
            result: T = self._remembered[key] if key in self._remembered else self.run(step)
            if _hit_limit(result):
                result = self.uncached(step, alone=True)
            if _worth_keeping(result):
                self._remembered[key] = result
            return result

    def forget(self, step: Step[object]) -> None:
        """Drop a result that cannot be right, so that the next use performs the step again."""
        key = step_key(step, self.executor.kind)
        self._remembered.pop("once " + key, None)
        if self._cache:
            self._cache.drop(key)

    @contextmanager
    def _one_at_a_time(self, key: str) -> Iterator[None]:
        with self._finding_lock:
            lock = self._locks.setdefault(key, threading.Lock())
        with lock:
            yield
