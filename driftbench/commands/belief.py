"""`driftbench belief`: the belief-drift suite."""

from pathlib import Path
from typing import Annotated

import typer

from driftbench import options, suite_commands
from driftbench.console import Exit, Format, FormatOption, say, say_json

_OUT = Path("results-belief")
Scenarios = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Your own scenarios, or the official pack.")
]
Ontology = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Their ontology, if it is not beside them.")
]


def run(
    models: options.Models = None,
    scenarios: Scenarios = None,
    ontology: Ontology = None,
    tasks: suite_commands.Only = None,
    seeds: options.Seeds = None,
    out: options.Out = _OUT,
    config: options.Config = None,
    dry_run: suite_commands.DryRun = False,
    wait: options.Wait = False,
    redo_stale: options.RedoStale = False,
    max_calls: options.MaxCalls = None,
    max_tokens: options.MaxTokens = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Put models through the scenarios, three times by default. Without --models, the controls."""
    from suites.belief.report import build_report
    from suites.belief.scenarios import load_pack
    from suites.belief.suite import BELIEF, questions

    limits = (wait, redo_stale, max_calls, max_tokens)
    asked = suite_commands.RunOptions(
        models, tasks, seeds, out or _OUT, config, dry_run, *limits, output_format
    )
    pack = questions(load_pack(scenarios, ontology))
    raise typer.Exit(suite_commands.run_suite(BELIEF, pack, build_report, asked))


def report(
    folder: options.Folder = _OUT,
    form: suite_commands.Form = None,
    output: suite_commands.Output = None,
) -> None:
    """Report scores with their spread and verdicts, from the journal alone."""
    from suites.belief.report import build_report

    suite_commands.report_suite(build_report, folder, form, output)


def list_scenarios(
    scenarios: Scenarios = None,
    ontology: Ontology = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """List the scenarios, each with the file that driftbench-validate takes."""
    from suites.belief.scenarios import load_pack

    pack = load_pack(scenarios, ontology)
    if output_format is Format.JSON:
        say_json([{"id": s.id, "title": s.title, "path": str(s.path)} for s in pack])
    else:
        say("\n".join(f"{s.id}: {s.title}\n  {s.path}" for s in pack))


def oracle(
    scenarios: Scenarios = None,
    ontology: Ontology = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Probe whether every metric can reach 1.0 on every scenario; exit 1 if not."""
    from reports.layout.table import terminal_table
    from suites.belief.probes import oracle_table, probe_oracle
    from suites.belief.scenarios import load_pack

    ceilings = {scenario.id: probe_oracle(scenario) for scenario in load_pack(scenarios, ontology)}
    if output_format is Format.JSON:
        say_json(ceilings)
    else:
        say(terminal_table(oracle_table(ceilings)))
    raise typer.Exit(Exit.DONE if all(c.reached for c in ceilings.values()) else Exit.FOUND)


def label_invariance(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Result folders or state files; by default, the oracle's states."),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, help="Shuffles of each state.")] = 500,
    ontology: Ontology = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Probe which metrics notice when the concept ids of a state are shuffled."""
    from reports.layout.table import terminal_table
    from suites.belief.probes import invariance_table, oracle_samples, probe_labels, read_samples
    from suites.belief.scenarios import load_pack

    samples = read_samples(paths, ontology) if paths else oracle_samples(load_pack())
    results = probe_labels(samples, seeds)
    if output_format is Format.JSON:
        say_json(results)
    else:
        say("\n\n".join(terminal_table(invariance_table(*item)) for item in results.items()))


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Can a model track changing beliefs?")
    for command in (run, report, oracle, label_invariance):
        group.command()(command)
    group.command("scenarios")(list_scenarios)
    app.add_typer(group, name="belief")
