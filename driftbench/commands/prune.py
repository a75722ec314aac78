"""`driftbench prune`: remove the images that an earlier version built."""

from typing import Annotated

import typer

from driftbench.console import Format, FormatOption, say, say_json


def prune(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List them, and remove none.")] = False,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Remove the Docker images that DriftBench built and this version no longer uses."""
    from harness.sandbox.engine import connect
    from harness.sandbox.old_images import old_images, remove_image

    with connect() as api:
        states = {
            tag: "old" if dry_run else "removed" if remove_image(api, tag) else "in use"
            for tag in old_images(api)
        }
    if output_format is Format.JSON:
        say_json([{"image": tag, "state": state} for tag, state in states.items()])
    else:
        say("\n".join(f"{state:8}{tag}" for tag, state in states.items()) or "No image is old.")


def register(app: typer.Typer) -> None:
    app.command()(prune)
