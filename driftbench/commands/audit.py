"""`driftbench audit`: a sample of runs for a person to mark."""

from pathlib import Path
from typing import Annotated

import typer

from driftbench import report_options as shared
from driftbench.console import deliver, note
from driftbench.options import Seeds


def audit(
    folders: shared.Folders,
    sample: Annotated[int, typer.Option(min=1, max=500, help="How many runs to draw.")] = 40,
    seed: Annotated[int, typer.Option(help="The same seed draws the same runs.")] = 0,
    output: Annotated[Path, typer.Option(metavar="FILE", help="The page.")] = Path("audit.html"),
    models: shared.Models = None,
    tasks: shared.Tasks = None,
    conditions: shared.Conditions = None,
    sets: shared.Sets = None,
    seeds: Seeds = None,
) -> None:
    """Write an offline page on which a person marks sampled verdicts right, wrong or unfair."""
    from reports.audit import draw_sample, render_audit
    from reports.runs import collect

    if output.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter(f"{output}: name the page FILE.html.", param_hint="--output")
    collected = collect(folders, shared.selection(models, tasks, conditions, sets, seeds))
    drawn = draw_sample(collected, sample, seed)
    deliver(render_audit(collected, drawn), output, collected.warnings)
    note(f"Mark its {len(drawn)} runs, save the marks, and give them to `report --audit FILE`.")


def register(app: typer.Typer) -> None:
    app.command()(audit)
