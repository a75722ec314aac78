"""`driftbench tasks`: list, write, prove and export tasks."""

import shlex
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from driftbench import options
from driftbench.console import Exit, Format, FormatOption, note, say, say_json, split_list

TaskId = Annotated[str, typer.Argument(metavar="SERVICE/TASK")]
Globs = Annotated[list[str] | None, typer.Argument(help="Task ids or globs. [default: all]")]


class ListFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    MD = "md"


class ExportFormat(StrEnum):
    WORKSPACES = "workspaces"
    HARBOR = "harbor"


def _chosen(
    arguments: list[str] | None,
    option: str | None,
    sets: str | None,
    task_dir: Path | None,
    with_shipped: bool,
) -> list[Path]:
    """Unlike `run`, these commands spend no quota, so they cover every set unless told not to."""
    from harness.corpus.selection import ALL, select

    globs = split_list(",".join([*(arguments or []), option or ""])) or ["*"]
    return select(task_dir, globs, split_list(sets) or [ALL], with_shipped)


def _command(verb: str, task_id: str, task_dir: Path | None) -> str:
    where = f" --task-dir {shlex.quote(str(task_dir))}" if task_dir else ""
    return f"driftbench tasks {verb} {task_id}{where}"


def _folder_to_edit(name: str, task_dir: Path | None) -> Path:
    """A task's folder, or that of a service which comes from an archive."""
    from harness.corpus.selection import corpus_root, id_of
    from harness.corpus.settings import SERVICE_FILE, read_service_file
    from harness.errors import InputError

    service = corpus_root(task_dir) / name
    if (service / SERVICE_FILE).is_file() and read_service_file(service).archive:
        return service
    first, *others = _chosen([name], None, None, task_dir, with_shipped=False)
    if others:
        raise InputError(f'"{name}" matches several tasks; name one, such as {id_of(first)}.')
    return first


def list_tasks(
    globs: Globs = None,
    tasks: options.Tasks = None,
    sets: options.Sets = None,
    task_dir: options.TaskDir = None,
    with_shipped: options.WithShipped = False,
    output_format: Annotated[ListFormat, typer.Option("--format")] = ListFormat.TABLE,
) -> None:
    """List the tasks."""
    from harness.corpus.catalogue import catalogue, columns, read_entries

    entries, problems = read_entries(_chosen(globs, tasks, sets, task_dir, with_shipped))
    if output_format is ListFormat.JSON:
        say_json([asdict(entry) for entry in entries])
    else:
        say(catalogue(entries) if output_format is ListFormat.MD else columns(entries))
    if problems:
        note("\n".join(f"error: {line}" for line in problems))
        raise typer.Exit(Exit.BAD_INPUT)


def new(task_id: TaskId, task_dir: options.TaskDir = None) -> None:
    """Write a task to edit, and its service if that is new too."""
    from harness.corpus.authoring import new_task
    from harness.corpus.selection import corpus_root
    from harness.errors import InputError

    root = corpus_root(task_dir)
    if task_dir is None and root.parent.name == "_data":
        raise InputError("the installed corpus is not for editing; pass --task-dir FOLDER.")
    made, copied = new_task(root, task_id)
    say(f"Wrote {root / made}" + (f", as a copy of {copied}." if copied else "."))
    say("Rewrite its task.yaml and acceptance tests, then:")
    for verb, purpose in (
        ("edit", "its patches, as files to edit"),
        ("save", "those files, as patches again"),
        ("validate", "prove it"),
    ):
        say(f"  {_command(verb, made, task_dir)}   # {purpose}")


def edit(task_id: TaskId, task_dir: options.TaskDir = None) -> None:
    """Write each of a task's patches as a folder of ordinary files."""
    from harness.corpus.editing import unpack

    for place, how in unpack(_folder_to_edit(task_id, task_dir)):
        say(f"{place}: {how}")
    say(f"Edit these, then run: {_command('save', task_id, task_dir)}")


def save(task_id: TaskId, task_dir: options.TaskDir = None) -> None:
    """Turn the folders that `tasks edit` wrote into the task's patches."""
    from harness.corpus.editing import pack

    for file in pack(_folder_to_edit(task_id, task_dir)):
        say(f"Wrote {file}")


def validate(
    globs: Globs = None,
    tasks: options.Tasks = None,
    sets: options.Sets = None,
    task_dir: options.TaskDir = None,
    with_shipped: options.WithShipped = False,
    jobs: options.Jobs = None,
    sandbox: options.Sandbox = None,
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
    changed: Annotated[
        bool,
        typer.Option(
            "--changed",
            help="Run only the tasks with no current proof in a checkout's proofs/, "
            "and a small sample of the rest.",
        ),
    ] = False,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Prove that each task can be solved and that its planted drift is caught."""
    from harness.corpus.loading import read_corpus
    from harness.corpus.proofs import Ledger
    from harness.corpus.selection import corpus_root, id_of
    from harness.corpus.validation import Validation, inspect, prove
    from harness.steps.opening import SandboxOptions

    def show(result: Validation) -> None:
        word = "ok" if result.valid else "UNSCORED" if result.unscored else "INVALID"
        lines = [f"{word:8} {result.id}", *(indent(problem, "  ") for problem in result.problems)]
        (say if output_format is Format.TABLE else note)("\n".join(lines))

    def show_and_record(result: Validation) -> None:
        show(result)
        if steps.executor.kind == "docker":  # the local sandbox has this machine's versions
            ledger.record(result, runnable)

    ledger = Ledger(corpus_root(None))
    folders = _chosen(globs, tasks, sets, task_dir, with_shipped)
    ids = [id_of(folder) for folder in folders]
    results, runnable = inspect(read_corpus(folders, apply_patches=True))
    for result in results:
        show(result)
    if changed:
        unproved, sampled = ledger.due(runnable)
        left_out = {task.id for task in runnable} - {task.id for task in unproved + sampled}
        ids, runnable = [task for task in ids if task not in left_out], unproved + sampled
        note(
            f"Running {len(unproved)} tasks with no current proof and a sample of {len(sampled)}; "
            f"{len(left_out)} more are unchanged since they were proved."
        )
    if runnable:
        sandbox_options = SandboxOptions(
            options.sandbox_kind(sandbox), jobs, scheduler, cache=not no_cache
        )
        with sandbox_options.open(note, trusted=not task_dir) as steps:
            results += prove(runnable, steps, show_and_record)
    failed = {result.id for result in results if not result.valid}
    valid = [task for task in ids if failed.isdisjoint((task, task.partition("/")[0]))]
    if output_format is Format.JSON:
        say_json([{"id": r.id, "valid": r.valid, "problems": r.problems} for r in results])
    else:
        say(f"{len(valid)} of {len(ids)} tasks are valid.")
    if failed:
        invalid = any(result.refuted for result in results)
        raise typer.Exit(Exit.FOUND if invalid else Exit.UNSCORED)


def export(
    out: Annotated[Path, typer.Option(help="A new or empty folder.")],
    globs: Globs = None,
    tasks: options.Tasks = None,
    conditions: Annotated[str, typer.Option()] = "hidden,read-only,editable",
    sets: options.Sets = None,
    task_dir: options.TaskDir = None,
    with_shipped: options.WithShipped = False,
    form: Annotated[ExportFormat, typer.Option("--format")] = ExportFormat.WORKSPACES,
) -> None:
    """Write each task, under each condition, for an outside agent or for Harbor."""
    from harness.corpus.export import export
    from harness.corpus.loading import read_corpus
    from harness.harbor.export import export_harbor
    from harness.matrix.matrix import parse_conditions

    chosen = read_corpus(_chosen(globs, tasks, sets, task_dir, with_shipped)).whole()
    under = parse_conditions(split_list(conditions) or [])
    if form is ExportFormat.HARBOR:
        count = export_harbor(chosen, under, out, note)
        first = shlex.quote(str(out / under[0].name))
        say(f"Wrote {count} Harbor tasks under {out}. Try: harbor run -p {first} -a oracle")
    else:
        count = export(chosen, under, out)
        say(f"Wrote {count} workspaces under {out}. Score the patches with `driftbench score`.")


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="List, write, prove and export tasks.")
    group.command("list")(list_tasks)
    for command in (new, edit, save, validate, export):
        group.command()(command)
    app.add_typer(group, name="tasks")
