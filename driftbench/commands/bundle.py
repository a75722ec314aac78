"""`driftbench bundle`: a result folder, packed for publication."""

import os
from pathlib import Path
from typing import Annotated

import typer

from driftbench.console import Format, FormatOption, note, say, say_json


def bundle(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A result folder.")],
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default DIR.tar.gz, beside the folder.")
    ] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Pack the journal, plan and artifacts as a .tar.gz, with no key or home path."""
    from reports.bundle import write_bundle
    from reports.layout.text import counted, listed
    from reports.redaction import Redactor, secrets_in

    if output and output.suffix.lower() == ".zip":
        raise typer.BadParameter("a bundle is a .tar.gz; name it so.", param_hint="--output")
    redactor = Redactor(secrets_in(os.environ), str(Path.home()))
    packed = write_bundle(folder, output or Path(f"{folder.resolve()}.tar.gz"), redactor)
    for warning in packed.warnings:
        note(f"warning: {warning}")
    if form is Format.JSON:
        say_json({**vars(packed), "path": str(packed.path)})
        return
    size = f"{counted(packed.records, 'record')}, {counted(packed.files, 'file')}"
    say(f"Wrote {packed.path} ({size}).")
    if packed.redacted:
        say(f"Keys or home paths were taken out of {listed(packed.redacted)}.")


def register(app: typer.Typer) -> None:
    app.command()(bundle)
