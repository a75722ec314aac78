"""Performs a step at most once per content."""

import copy
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from contract_scoring.reference import Reference
from contract_scoring.verdict import Score
from harness.steps.cache import ResultCache, step_key
from harness.steps.executor import Executor
from harness.steps.kinds import InTurn, Step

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
        self._ahead: list[tuple[Step[object], Any]] = []

    def for_one_run(self) -> Self:
        """It shares everything with this one, except what `run_ahead` leaves."""
        return copy.copy(self)

    def uncached(self, step: Step[T], *, alone: bool = False) -> T:
        """Perform the step now, whatever is cached. With `alone`, no other runs beside it."""
        return self.executor.execute(step, alone=alone)

    def run(self, step: Step[T]) -> T:
        with self._known(step) as result:
            return self._kept(step, self.uncached(step)) if result is None else result

    def run_ahead(self, turns: InTurn) -> None:
        """Perform in one workspace those that are not known, so that `run` has their results."""
        ahead, unknown = [], []
        with ExitStack() as locks:
            for step in turns.steps:
                if (result := locks.enter_context(self._known(step))) is None:
                    unknown.append(step)
                    continue
                ahead.append((step, result))
                if turns.ends_with(step, result):
                    break
            if len(unknown) > 1:
                results = self.uncached(replace(turns, steps=tuple(unknown)))
                ahead += [(s, self._kept(s, r)) for s, r in zip(unknown, results, strict=False)]
        self._ahead = ahead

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
        self._ahead = []
        self._remembered.pop("once " + key, None)
        if self._cache:
            self._cache.drop(key)

    @contextmanager
    def _known(self, step: Step[T]) -> Iterator[T | None]:
        """Its result, if there is one. Until this ends, nobody else sets out to get one."""
        if found := [result for one, result in self._ahead if one == step]:
            yield found[0]
        elif self._cache is None:
            yield None
        else:
            key = step_key(step, self.executor.kind)
            with self._one_at_a_time(key):
                yield self._cache.get(key, step.result_type)

    def _kept(self, step: Step[T], result: T) -> T:
        if self._cache and _worth_keeping(result):
            self._cache.put(step_key(step, self.executor.kind), result)
        return result

    @contextmanager
    def _one_at_a_time(self, key: str) -> Iterator[None]:
        with self._finding_lock:
            lock = self._locks.setdefault(key, threading.Lock())
        with lock:
            yield
