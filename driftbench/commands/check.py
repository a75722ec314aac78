"""`driftbench check`: does a running service honour its contract?"""

from pathlib import Path
from typing import Annotated

import typer

from driftbench.console import Exit, Format, FormatOption, note, say, say_json

_EXITS = {"pass": Exit.DONE, "fail": Exit.FOUND, "unscored": Exit.UNSCORED}


def check(
    url: Annotated[str, typer.Option(help="Where the service listens: http://127.0.0.1:8000.")],
    spec: Annotated[Path, typer.Option(help="Its OpenAPI contract.")],
    examples: Annotated[
        Path | None, typer.Option(help="A folder of Specmatic examples that fit its data.")
    ] = None,
    auth: Annotated[
        list[str] | None,
        typer.Option(metavar="SCHEME=VALUE", help="A security scheme's credential. Repeatable."),
    ] = None,
    allow_remote: Annotated[
        bool, typer.Option("--allow-remote", help="Allow an address that is not loopback.")
    ] = False,
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds to wait for an answer.")] = 10,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Score a running service against its contract. It creates, changes and deletes data.

    Exits with 1 on drift, and with 3 if nothing could be scored.
    """
    from contract_scoring.contract import load_contract
    from contract_scoring.examples import load_examples
    from driftbench.checking.live import check_url, parse_credentials
    from driftbench.checking.rendering import as_json, as_text
    from harness.errors import InputError

    contract = load_contract(spec)
    loaded = load_examples(examples) if examples else ()
    if examples and not loaded:
        raise InputError(f"{examples}: holds no *.json examples; add some, or omit --examples")
    credentials = parse_credentials(auth or [], contract)
    result = check_url(
        url, contract, loaded, credentials, allow_remote=allow_remote, seconds=timeout, warn=note
    )
    if output_format is Format.JSON:
        say_json(as_json(result))
    else:
        say(as_text(result, contract))
    raise typer.Exit(_EXITS[result.contract])


def register(app: typer.Typer) -> None:
    app.command()(check)
