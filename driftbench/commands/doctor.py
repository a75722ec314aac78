"""`driftbench doctor`: is this machine ready?"""

import typer

from driftbench import options
from driftbench.console import Exit, Format, FormatOption, say, say_json, split_list


def doctor(
    models: options.Models = None,
    config: options.Config = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Check Docker, the images, Java, Specmatic's licence and the models' providers."""
    from harness.config import load_config
    from harness.diagnosis import diagnose

    chosen = load_config(config).choose_models(split_list(models), ["control:reference"])
    checks = list(diagnose(chosen))
    if output_format is Format.JSON:
        say_json(checks)
    else:
        for check in checks:
            say(f"{check.state:8}{check.name}: {check.detail}")
    if any(check.state == "failed" for check in checks):
        raise typer.Exit(Exit.BAD_INPUT)


def register(app: typer.Typer) -> None:
    app.command()(doctor)
