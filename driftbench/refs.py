"""`--ref URL=FOLDER`: where the local copies of a contract's remote references are."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

RefOption = Annotated[
    list[str] | None,
    typer.Option(
        "--ref",
        metavar="URL=FOLDER",
        help="Read each $ref that begins with URL from FOLDER. Repeatable.",
    ),
]


def ref_folders(options: Iterable[str] | None) -> dict[str, Path]:
    folders = {}
    for option in options or ():
        url, _, folder = option.partition("=")
        if ":" not in url or not folder:
            raise typer.BadParameter(
                f'"{option}" is not URL=FOLDER; write one such as https://example.com/v1/=vendor',
                param_hint="--ref",
            )
        folders[url] = Path(folder).expanduser()
    return folders
