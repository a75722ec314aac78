"""A whole matrix: tasks, solvers, conditions and seeds, run into one folder."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, get_args

from contract_scoring.text import to_text
from harness.config import Config, Scaffold
from harness.corpus.loading import load_tasks, read_corpus
from harness.corpus.selection import ALL, default_globs, task_folders
from harness.corpus.task import Task
from harness.errors import InputError
from harness.files import read_file
from harness.harbor.trials import read_trials
from harness.matrix.agents import CommandAgent
from harness.matrix.controls import CONTROLS
from harness.matrix.plan import plan_matrix
from harness.matrix.predictions import as_solvers, read_predictions
from harness.matrix.shell import SHELL, ShellScaffold
from harness.matrix.solver import FixedScaffold, Solver
from harness.matrix.suite import ContractSuite, require_scorable
from harness.sandbox.protocol import SandboxKind
from harness.scheduling.events import Listener, Notice
from harness.scheduling.planning import leave_out, too_large
from harness.scheduling.scheduler import Options, ScheduleResult, schedule
from harness.scheduling.status import Status, forecast
from harness.settings_file import suggestion
from harness.steps.opening import SandboxOptions
from journal.plan import Plan
from journal.records import ContractRecord
from providers.installed import provider_names
from providers.protocol import ModelSettings
from scaffold.conditions import CONDITIONS, Condition
from scaffold.shell_prompt import ShellLimits


def parse_conditions(names: Sequence[str]) -> tuple[Condition, ...]:
    for name in names or [""]:
        if name not in CONDITIONS:
            raise InputError(f'there is no condition "{name}"; {suggestion(name, CONDITIONS)}')
    return tuple(condition for name, condition in CONDITIONS.items() if name in names)


def _solver(model: ModelSettings, config: Config, scaffold: str) -> Solver:
    known = ["agent", "control", *provider_names()]
    if model.provider not in known:
        raise InputError(
            f'{model.model}: there is no provider "{model.provider}"; '
            + suggestion(model.provider, known)
        )
    if model.provider != "agent":
        limits = ShellLimits(**config.shell.model_dump())
        return ShellScaffold(model, limits) if scaffold == SHELL else FixedScaffold(model)
    agent = config.agents.get(model.name)
    if agent is None:
        remedy = suggestion(model.name, config.agents) if config.agents else "see docs/agents.md."
        raise InputError(f'{model.model}: the config has no "{model.name}" under agents; {remedy}')
    text = agent.dockerfile and read_file(agent.dockerfile, "correct the agent's `dockerfile`")
    return CommandAgent(model, agent, to_text(text) if text else None)


@dataclass(frozen=True, kw_only=True)
class Matrix:
    tasks: tuple[Task, ...]
    solvers: tuple[Solver, ...]
    conditions: tuple[Condition, ...]
    seeds: range
    out: Path
    task_dir: Path | None
    with_shipped: bool
    sandbox_options: SandboxOptions

    @classmethod
    def from_config(
        cls,
        config: Config,
        sandbox_options: SandboxOptions,
        *,
        models: Sequence[str] | None = None,
        tasks: Sequence[str] | None = None,
        sets: Sequence[str] | None = None,
        conditions: Sequence[str] | None = None,
        scaffold: str | None = None,
        seeds: range | None = None,
        out: Path | None = None,
        task_dir: Path | None = None,
        with_shipped: bool = False,
    ) -> Self:
        """The config's matrix, with each argument that is given taking the place of its key."""
        # The config's globs and sets name tasks of the config's own corpus.
        listed = Config() if task_dir and not config.task_dir else config
        task_dir = task_dir or config.task_dir
        with_shipped = with_shipped or config.with_shipped
        globs = tasks or (listed.tasks if sets is None else ())
        if sets is None:
            all_of_a_private_corpus = task_dir and not globs and not with_shipped
            sets = listed.sets or ([ALL] if all_of_a_private_corpus else None)
        globs = globs or (["*"] if sets else default_globs(task_dir))
        scaffold, known = scaffold or config.scaffold, get_args(Scaffold)
        if scaffold not in known:
            raise InputError(f'there is no scaffold "{scaffold}"; {suggestion(scaffold, known)}')
        chosen = config.choose_models(models, [f"control:{name}" for name in CONTROLS])
        return cls(
            tasks=load_tasks(task_dir, globs, sets, with_shipped),
            solvers=tuple(_solver(model, config, scaffold) for model in chosen),
            conditions=parse_conditions(config.conditions if conditions is None else conditions),
            seeds=seeds or range(config.seeds),
            out=out or config.out,
            task_dir=task_dir,
            with_shipped=with_shipped,
            sandbox_options=replace(
                sandbox_options,
                sandbox=sandbox_options.sandbox or config.sandbox,
                jobs=sandbox_options.jobs or config.jobs,
            ),
        )

    @classmethod
    def from_predictions(
        cls,
        file: Path,
        condition: str,
        out: Path,
        task_dir: Path | None,
        sandbox_options: SandboxOptions,
        with_shipped: bool = False,
    ) -> Self:
        (assumed,) = parse_conditions([condition])
        folders = task_folders(task_dir, with_shipped)
        solvers: tuple[Solver, ...]
        if file.is_dir():
            solvers = agents = read_trials(file, list(folders))
            cells = {cell for agent in agents for cell in agent.trials}
        else:
            predictions = read_predictions(file, assumed.name, list(folders))
            solvers = as_solvers(predictions)
            cells = {(one.instance_id, one.condition) for one in predictions}
        ids = sorted({task for task, _ in cells})
        return cls(
            tasks=read_corpus([folders[task] for task in ids]).whole(),
            solvers=solvers,
            conditions=parse_conditions([condition for _, condition in cells]),
            seeds=range(0),
            out=out,
            task_dir=task_dir,
            with_shipped=with_shipped,
            sandbox_options=sandbox_options,
        )

    def run(self, options: Options, listen: Listener) -> ScheduleResult:
        def announce(text: str) -> None:
            listen(Notice(text))

        trusted = self.task_dir is None and all(s.planned.control for s in self.solvers)
        with ExitStack() as stack:
            steps = stack.enter_context(self.sandbox_options.open(announce, trusted=trusted))
            for solver in self.solvers:
                if isinstance(solver, CommandAgent | ShellScaffold):
                    stack.enter_context(solver.at_work(self.tasks, announce))
            suite = ContractSuite(self._plan(steps.executor.kind), self.tasks, self.solvers, steps)
            return schedule(suite, self.out, options, listen)

    def forecast(self, *, redo_stale: bool) -> Status:
        """What `run` would do. It writes nothing and calls no provider."""
        plan = self._plan(self.sandbox_options.likely_kind())
        for solver in self.solvers:
            if (settings := solver.provider_settings) and settings.context_size:
                plan = leave_out(plan, too_large(plan.cells, settings, settings.context_size))
        require_scorable(self.tasks)
        models = {s.label: s.provider_settings for s in self.solvers if s.provider_settings}
        return forecast(self.out, plan, ContractRecord, models, redo_stale=redo_stale)

    def _plan(self, sandbox: SandboxKind) -> Plan:
        return plan_matrix(
            self.tasks,
            self.solvers,
            self.conditions,
            self.seeds,
            sandbox,
            self.task_dir,
            self.with_shipped,
        )
