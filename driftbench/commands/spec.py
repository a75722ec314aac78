"""`driftbench spec diff`: what changed between two contracts, by meaning."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from driftbench.console import Exit, Format, FormatOption, say, say_json
from driftbench.refs import RefOption, ref_folders


def diff(
    base: Annotated[Path, typer.Argument(help="The contract that clients rely on.")],
    revision: Annotated[Path, typer.Argument(help="The edited contract.")],
    ref: RefOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Compare two OpenAPI contracts by meaning.

    Exits with 1 if a change is breaking, loosened or unclassified.
    """
    from contract_scoring.comparison import HARMFUL, compare, worst_effect
    from contract_scoring.contract import load_contract
    from contract_scoring.verdict import Change

    refs = ref_folders(ref)
    contract = load_contract(base, refs)
    changes = compare(contract, load_contract(revision, refs))
    verdict = worst_effect(changes)
    if output_format is Format.JSON:
        say_json({"verdict": verdict, "changes": changes})
    else:
        by_operation: dict[str | None, list[Change]] = {}
        for change in changes:
            by_operation.setdefault(change.operation, []).append(change)
        for operation, own in by_operation.items():
            say(operation or "The whole contract")
            for change in own:
                known = operation is None or operation in contract.operations
                place = "  ({}:{})".format(*contract.locate(change.pointer)) if known else ""
                say(f"  {change.effect:<12}  {change.message}{place}")
            say()
        counts = Counter(change.effect for change in changes)
        summary = ", ".join(f"{count} {effect}" for effect, count in counts.items())
        say(f"Verdict: {verdict} ({summary or 'no change in meaning'})")
    raise typer.Exit(Exit.FOUND if verdict in HARMFUL else Exit.DONE)


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Work with OpenAPI contracts.", no_args_is_help=True)
    group.command()(diff)
    app.add_typer(group, name="spec")
