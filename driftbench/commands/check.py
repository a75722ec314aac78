"""`driftbench check`: does a change, or a running service, honour the contract?"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from driftbench.console import Exit, note, say
from driftbench.options import SandboxChoice, sandbox_kind
from driftbench.refs import RefOption, ref_folders
from harness.errors import InputError

if TYPE_CHECKING:
    from harness.check.outcome import CheckResult

_EXITS = {"pass": Exit.DONE, "fail": Exit.FOUND, "unscored": Exit.UNSCORED}


class CheckFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    MD = "md"
    JUNIT = "junit"
    SARIF = "sarif"


def check(
    repo: Annotated[
        Path | None, typer.Argument(help="The folder of driftbench.yaml. [default: .]")
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="REF", help="What to compare with. [default: where the branch began]"),
    ] = None,
    trust_config: Annotated[
        bool,
        typer.Option("--trust-config", help="Read config and examples from the working tree."),
    ] = False,
    sandbox: Annotated[SandboxChoice | None, typer.Option(help="Where the service runs.")] = None,
    url: Annotated[
        str | None, typer.Option(help="Check a running service: http://127.0.0.1:8000.")
    ] = None,
    spec: Annotated[
        str | None, typer.Option(help="With --url: its contract, as a file or a URL on it.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(help="With --url: a driftbench.yaml, for `login` and `accept`.")
    ] = None,
    header: Annotated[
        list[str] | None,
        typer.Option(metavar="'NAME: VALUE'", help="Send it with every request. Repeatable."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="'METHOD /PATH'", help="Never call this operation. Repeatable."),
    ] = None,
    allow_additions: Annotated[
        bool,
        typer.Option("--allow-additions", help="Pass documented additions, and check them."),
    ] = False,
    min_coverage: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, metavar="SHARE", help="Exit with 3 below this share of operations."
        ),
    ] = None,
    examples: Annotated[
        Path | None, typer.Option(help="With --url: Specmatic examples that fit its data.")
    ] = None,
    auth: Annotated[
        list[str] | None,
        typer.Option(metavar="SCHEME=VALUE", help="With --url: a scheme's credential. Repeatable."),
    ] = None,
    role: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME:SCHEME=VALUE", help="With --url: another caller. Repeatable."),
    ] = None,
    scenarios: Annotated[
        Path | None, typer.Option(help="With --url: a folder of scenarios, calls in order.")
    ] = None,
    ref: RefOption = None,
    save_baseline: Annotated[
        Path | None, typer.Option(help="With --url: record the service, before a change.")
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(help="With --url: report only what is new since that record.")
    ] = None,
    allow_remote: Annotated[
        bool, typer.Option("--allow-remote", help="With --url: allow a host that is not loopback.")
    ] = False,
    timeout: Annotated[
        float | None, typer.Option(min=0.1, help="With --url: seconds for an answer. [default: 10]")
    ] = None,
    audit: Annotated[
        float | None,
        typer.Option(
            min=1,
            metavar="SECONDS",
            help="Also list what Specmatic's generative tests find in this time.",
        ),
    ] = None,
    output_format: Annotated[
        CheckFormat, typer.Option("--format", help="How to print the result.")
    ] = CheckFormat.TABLE,
    also: Annotated[
        list[str] | None,
        typer.Option(metavar="FORMAT=FILE", help="Write the result to a file too. Repeatable."),
    ] = None,
) -> None:
    """Score a repository's change, or with --url a running service, against its contract.

    With --url it creates, changes and deletes that service's data.
    Exits with 1 on drift or a harmful contract edit, and with 3 if nothing could be scored.
    """
    from driftbench.checking.live import check_url, parse_credentials, parse_headers, parse_roles
    from harness.check.settings import Flags
    from reports.destination import write_output

    files = [_destination(option) for option in also or ()]
    flags = Flags(
        headers=parse_headers(header or []),
        exclude=exclude or (),
        allow_additions=allow_additions,
        min_coverage=min_coverage,
    )
    if url is None:
        _refuse(
            "goes with --url; a repository's settings are in its driftbench.yaml",
            {"--spec": spec, "--examples": examples, "--auth": auth, "--timeout": timeout},
            {"--ref": ref, "--baseline": baseline, "--save-baseline": save_baseline},
            {"--allow-remote": allow_remote, "--role": role, "--scenarios": scenarios},
            {"--config": config},
        )
        from harness.check.checking import check_repository

        kind = sandbox_kind(sandbox)
        result = check_repository(
            repo or Path(),
            base,
            sandbox=kind,
            trust_config=trust_config,
            flags=flags,
            audit_seconds=audit,
            announce=note,
        )
    else:
        _refuse(
            "is for a repository, not for --url; compare a running service with --baseline",
            {"REPO": repo, "--base": base, "--trust-config": trust_config, "--sandbox": sandbox},
        )
        if spec is None:
            raise InputError("--url needs --spec, the service's OpenAPI contract.")
        result = check_url(
            url,
            spec,
            examples=examples,
            auth=parse_credentials(auth or []),
            roles=parse_roles(auth or [], role or []),
            scenarios=scenarios,
            refs=ref_folders(ref),
            config=config,
            flags=flags,
            baseline=baseline,
            save_baseline=save_baseline,
            allow_remote=allow_remote,
            seconds=timeout or 10,
            audit_seconds=audit,
            announce=note,
        )
    say(_rendered(result, output_format))
    for file_format, path in files:
        write_output(path, f"{_rendered(result, file_format)}\n".encode(errors="replace"))
    raise typer.Exit(_EXITS[result.score.contract])


def _refuse(why: str, *options: dict[str, object]) -> None:
    """An option that was ignored would let the user believe in a check that was not made."""
    for name in (name for group in options for name, value in group.items() if value):
        raise InputError(f"{name} {why}.")


def _destination(option: str) -> tuple[CheckFormat, Path]:
    name, _, file = option.partition("=")
    if name not in list(CheckFormat) or not file or Path(file).is_dir():
        raise InputError(f"--also takes FORMAT=FILE, with one of: {', '.join(CheckFormat)}.")
    return CheckFormat(name), Path(file)


def _rendered(result: "CheckResult", wanted: CheckFormat) -> str:
    from driftbench.checking.junit import as_junit
    from driftbench.checking.markdown import as_markdown
    from driftbench.checking.rendering import as_json, as_text
    from driftbench.checking.sarif import as_sarif

    renderers = {
        "table": as_text,
        "json": as_json,
        "md": as_markdown,
        "junit": as_junit,
        "sarif": as_sarif,
    }
    return renderers[wanted](result)


def register(app: typer.Typer) -> None:
    app.command()(check)
