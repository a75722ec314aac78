"""Brings a result folder up to a suite's plan. It knows nothing of what a run does."""

import time
import traceback
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Generic

from msgspec.structs import replace

from contract_scoring.target import ScoringError
from harness.errors import InputError
from harness.scheduling.conversation import Conversation
from harness.scheduling.cut_offs import mark_old_cut_offs
from harness.scheduling.events import Finished, Listener, Notice, Started
from harness.scheduling.limits import Budget, Halted
from harness.scheduling.model_client import ModelClient, take_turn
from harness.scheduling.planning import Work, cell_key, find_work, leave_out, too_large
from harness.scheduling.policy import Park
from harness.scheduling.suite import Result, Run, Suite
from harness.scheduling.threads import StopSignal, run_lanes
from journal.artifacts import TRANSCRIPT, Transcript, Turn
from journal.disk import as_json
from journal.errors import JournalError
from journal.plan import Parked, write_plan
from journal.reader import R
from journal.records import Record, run_id
from journal.replies import SavedReplies
from journal.standing import RunKey
from journal.writer import JournalWriter
from providers.faults import Misconfigured, PromptTooLarge
from providers.protocol import Prompt


@dataclass(frozen=True)
class Options:
    wait: bool = False
    redo_stale: bool = False
    max_calls: int | None = None
    max_tokens: int | None = None


@dataclass(frozen=True)
class ScheduleResult:
    recorded: int
    unscored: int
    stale: int
    remaining: dict[str, int]  # by model
    parked: dict[str, Park]
    interrupted: bool
    corrected: int = 0  # stored runs whose verdict changed when they were scored again


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def title_of(record: Record) -> str:
    return f"{record.task} {record.model} {record.condition} seed {record.seed}"


def schedule(suite: Suite[R], folder: Path, options: Options, listen: Listener) -> ScheduleResult:
    with JournalWriter(folder) as writer:
        mark_old_cut_offs(suite, writer)
        work = find_work(folder, suite.plan, suite.shape, redo_stale=options.redo_stale)
        for warning in (*writer.warnings, *work.standing.warnings):
            listen(Notice(f"warning: {warning}"))
        return _Session(suite, work, writer, options, listen).run()


class _Session(Generic[R]):
    def __init__(
        self,
        suite: Suite[R],
        work: Work[R],
        writer: JournalWriter,
        options: Options,
        listen: Listener,
    ) -> None:
        self.suite, self.writer, self.options, self.listen = suite, writer, options, listen
        self.plan, self.asked, self.stale = work.plan, work.asked, work.stale
        self.to_do = {
            key: None
            if previous is None or suite.needs_model(writer.folder, previous)
            else previous
            for key, previous in work.to_do.items()
        }
        self.cells = {cell_key(cell): cell for cell in work.plan.cells}
        self.clients: dict[str, ModelClient] = {}
        self.left_out: dict[tuple[str, str], str] = {}
        self.statuses: dict[RunKey, str] = {}
        self.corrected = 0
        self.stop_signal = StopSignal()

    def run(self) -> ScheduleResult:
        self._check_models()
        keys = [key for key in self.to_do if key[:2] not in self.left_out]
        self.suite.prepare(keys)
        self._write_plan()
        self.listen(Started(len(keys), self.asked - len(self.to_do) - self.stale))
        while True:
            before = len(self.statuses)
            self._run_once([key for key in keys if key not in self.statuses])
            failing = [client for client in self.clients.values() if client.set_aside]
            progressed = len(self.statuses) > before and not self.stop_signal.stop.is_set()
            if not (self.options.wait and failing and progressed):
                break
            for client in failing:
                client.set_aside.clear()
        self._write_plan()
        remaining = (k for k in keys if k not in self.statuses and k[:2] not in self.left_out)
        return ScheduleResult(
            recorded=len(self.statuses),
            unscored=sum(status != "scored" for status in self.statuses.values()),
            stale=self.stale,
            remaining=dict(Counter(key.model for key in remaining)),
            parked=self._parked(),
            interrupted=self.stop_signal.interrupted,
            corrected=self.corrected,
        )

    def _run_once(self, keys: list[RunKey]) -> None:
        lanes: dict[str, list[RunKey]] = defaultdict(list)
        for key in keys:
            waits = key.model in self.suite.models or self.plan.models[key.model].solver == "agent"
            lanes[key.model if waits and not self.to_do[key] else ""].append(key)
        widths = {label: client.settings.concurrency for label, client in self.clients.items()}
        widths |= {label: m.agent.concurrency for label, m in self.plan.models.items() if m.agent}
        # Enough threads to keep the model and the sandbox busy at the same time.
        jobs = [(widths.get(label, 1) + self.suite.jobs, lanes[label]) for label in lanes]
        run_lanes(jobs, self._perform, self.stop_signal, self.listen)

    def _check_models(self) -> None:
        budget = Budget(self.options.max_calls, self.options.max_tokens)
        waiting = {key[:2] for key, previous in self.to_do.items() if previous is None}
        cells = [cell for cell in self.suite.plan.cells if (cell.task, cell.model) in waiting]
        problems: list[str] = []
        for label in dict.fromkeys(c.model for c in cells if c.model in self.suite.models):
            settings = self.suite.models[label]
            try:
                client = ModelClient(
                    settings, budget, self.stop_signal.stop, self.listen, wait=self.options.wait
                )
                client.check()
            except Misconfigured as fault:
                problems.append(str(fault))
                continue
            self.clients[label] = client
            if (context := client.context_size) and not self.plan.models[label].agent:
                for pair, reason in too_large(cells, settings, context).items():
                    self._leave_out(pair, reason)
        if problems:
            raise Misconfigured("\n".join(problems))

    def _leave_out(self, pair: tuple[str, str], reason: str) -> None:
        if pair not in self.left_out:
            self.left_out[pair] = reason
            self.listen(Notice(f"{pair[0]} is left out for {pair[1]}: {reason}"))

    def _parked(self) -> dict[str, Park]:
        return {
            label: park
            for label, client in self.clients.items()
            if (park := client.parked or next(iter(client.set_aside.values()), None))
        }

    def _write_plan(self) -> None:
        parked = {
            label: Parked(park.reason, park.resume_at.isoformat() if park.resume_at else None)
            for label, park in self._parked().items()
        }
        plan = replace(leave_out(self.plan, self.left_out), parked=self.plan.parked | parked)
        write_plan(self.writer.folder, plan)

    def _begin(self, key: RunKey) -> Run[R]:
        model, task = self.plan.models[key.model], self.plan.tasks[key.task]
        identity = run_id(self.plan.suite, model.solver, *key)
        attempt = self.cells[key[:3]].hash_of(key.seed)
        if client := self.clients.get(key.model):
            saved = SavedReplies(self.writer.folder, identity, attempt)
            conversation = Conversation(
                partial(client.ask, key.task), key.seed, saved, client.settings, client.context_size
            )
        else:
            conversation = Conversation(partial(self._ask_control, key), key.seed)
        header = key._asdict() | {
            "suite": self.plan.suite,
            "run_id": identity,
            "solver": model.solver,
            "scaffold": model.scaffold,
            "control": model.control,
            "task_hash": task.task_hashes[key.condition],
            "attempt_hash": attempt,
            "scoring_hash": task.scoring_hash,
        }
        folder, stopping = self.writer.folder, self.stop_signal.stop.is_set
        return Run(key, header, conversation, folder, self.to_do[key], stopping, client)

    def _ask_control(self, key: RunKey, prompt: Prompt, keep: object) -> Turn:
        return take_turn(self.suite.control(key), prompt)

    def _perform(self, key: RunKey) -> None:
        if key[:2] in self.left_out:
            return
        began, run = time.monotonic(), self._begin(key)
        try:
            result = self.suite.perform(run)
        except Halted:
            return
        except PromptTooLarge as fault:
            self._leave_out((key.task, key.model), str(fault))
            return
        except (InputError, JournalError):
            raise
        except ScoringError as fault:
            result = Result(self.suite.shape(**run.header, status="unscored", reason=str(fault)))
        except Exception as error:
            # A defect in DriftBench or a plugin costs one run, not the matrix.
            where = traceback.extract_tb(error.__traceback__)[-1]
            reason = f"{type(error).__name__}: {error} ({Path(where.filename).name}:{where.lineno})"
            result = Result(self.suite.shape(**run.header, status="error", reason=reason))
        self._record(run, result, time.monotonic() - began)

    def _record(self, run: Run[R], result: Result[R], seconds: float) -> None:
        record = replace(result.record, finished=now(), seconds=round(seconds, 2))
        artifacts = dict(result.artifacts)
        if run.previous is None:
            talk = run.conversation
            record = replace(
                record,
                usage=talk.usage,
                model_version=talk.model_version,
                cut_at_context=talk.cut_at_context,
            )
            log = result.log or "\n\n".join(talk.log)
            artifacts[TRANSCRIPT] = as_json(
                Transcript(instruction=result.instruction, turns=tuple(talk.turns), log=log)
            )
        elif artifacts:
            record = replace(record, cut_at_context=run.previous.cut_at_context)
        else:  # a failed rescore still names the stored patch
            record = replace(
                run.previous, status=record.status, reason=record.reason, finished=record.finished
            )
        with self.stop_signal.recording() as allowed:
            if not allowed:
                return
            self.writer.append(record, artifacts)
            self.statuses[run.key] = record.status
            correction = self._correction(run.previous, record)
            self.corrected += bool(correction)
        scored = record.status == "scored"
        outcome = self.suite.describe(record) if scored else f"{record.status}: {record.reason}"
        self.listen(Finished(record.run_id, title_of(record), outcome))
        if correction:
            self.listen(Notice(correction))

    def _correction(self, before: R | None, after: R) -> str | None:
        if before is None or before.status != "scored":
            return None
        was = self.suite.verdict(before)
        now_is = self.suite.verdict(after) if after.status == "scored" else after.status
        if was == now_is:
            return None
        return f"Corrected {after.run_id} {title_of(after)}\n  was: {was}\n  now: {now_is}"
