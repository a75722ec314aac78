"""Scores a service that someone else started."""

import ipaddress
import json
import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from urllib.parse import quote, urlsplit

from msgspec.structs import replace

from contract_scoring.contract import Contract, load_contract, parse_contract
from contract_scoring.example_checks import example_problems, scenario_problems
from contract_scoring.examples import Example, load_examples
from contract_scoring.login import LoggedIn, Shell
from contract_scoring.probing.observing import observe
from contract_scoring.probing.plan import prepare
from contract_scoring.reference import reference_of
from contract_scoring.remote import UrlTarget
from contract_scoring.scenario_file import load_scenarios
from contract_scoring.scoring import UNCHANGED, score, verdict
from contract_scoring.sidecar import Sidecar, start_local_sidecar
from contract_scoring.target import ScoringError
from harness.check.access import Access, sendable_headers
from harness.check.audit import run_audit
from harness.check.baseline_file import (
    BaselineFile,
    read_baseline,
    require_replaceable,
    write_baseline,
)
from harness.check.generated import served_contract
from harness.check.outcome import CheckResult, against_base, places_in, unscored, with_min_coverage
from harness.check.settings import NO_FLAGS, Flags, UrlSettings
from harness.errors import InputError
from harness.files import read_tree
from harness.locations import cache_dir, shipped
from harness.sandbox.host_commands import run_shell
from harness.settings_file import read_settings

_COMMAND_SECONDS = 60


def check_url(
    url: str,
    spec: Path | str,
    *,
    examples: Path | None = None,
    auth: Mapping[str, str] | None = None,
    roles: Mapping[str, Mapping[str, str]] | None = None,
    scenarios: Path | None = None,
    refs: Mapping[str, Path] | None = None,
    config: Path | None = None,
    flags: Flags = NO_FLAGS,
    baseline: Path | None = None,
    save_baseline: Path | None = None,
    allow_remote: bool = False,
    seconds: float = 10,
    audit_seconds: float | None = None,
    announce: Callable[[str], None] = lambda _: None,
) -> CheckResult:
    """Every input is checked, and the sidecar is running, before the first probe is sent."""
    sidecars: list[Sidecar] = []

    def proved_sidecar() -> Sidecar:
        sidecars[0].warm_up()
        return sidecars[0]

    service = UrlTarget(url, proved_sidecar, seconds=seconds)
    origin, base_path = _address(url, allow_remote)
    if baseline and save_baseline:
        raise InputError("give --baseline or --save-baseline, not both")
    if save_baseline and audit_seconds:
        raise InputError("give --audit or --save-baseline, not both")
    if save_baseline:
        require_replaceable(save_baseline)
    settings = read_settings(config, UrlSettings, "correct --config") if config else UrlSettings()
    settings, where = settings.with_flags(flags), str(config or "--header")
    shell = partial(run_shell, seconds=_COMMAND_SECONDS, folder=config.parent if config else None)
    loaded, played = _examples(examples), load_scenarios(scenarios) if scenarios else ()
    saved = read_baseline(baseline) if baseline else None
    try:
        if re.match(r"https?://", str(spec), re.I):
            written = _served(str(spec), origin, service, settings.access([], where), shell, refs)
        else:
            written = load_contract(Path(spec), refs)
    except ScoringError as error:
        return unscored(str(error), str(baseline or ""))
    contract = current = _served_at(written, base_path)
    if saved:
        if examples and loaded != saved.examples:
            announce(f"warning: the examples have changed; those in {baseline} are used")
        if scenarios and played != saved.scenarios:
            announce(f"warning: the scenarios have changed; those in {baseline} are used")
        if saved.baseline.partial:
            announce(
                f"warning: another release saved {baseline}, so only the probes that it holds are "
                "compared; save a new one from the unchanged service to use them all"
            )
        contract = _served_at(saved.contract(str(baseline)), base_path)
        loaded, played = saved.examples, saved.scenarios
        settings = settings.with_flags(Flags(exclude=saved.exclude))
    contracts = [contract, current]
    named = {
        name: _credentials(own, contracts, "--role", "NAME:SCHEME=VALUE")
        for name, own in (roles or {}).items()
    }
    callers = {
        "auth": settings.auth | _credentials(auth or {}, contracts),
        "roles": settings.roles | named,
    }
    access = settings.model_copy(update=callers).access(contracts, where)
    problems = example_problems(contract, loaded, access.credentials)
    if problems := problems + scenario_problems(contract, played, access.roles):
        raise InputError("\n".join(problems))
    if not access.headers and (locked := _locked(contract, access.credentials)):
        announce(f"warning: no --auth for {', '.join(locked)}; what needs it will be out of reach")
    probe_plan = prepare(
        contract,
        contract,
        loaded,
        access.credentials,
        roles=access.roles,
        scenarios=played,
        options=settings.options(contracts, access),
    )
    target, accept, audit = LoggedIn(service, access.logins, shell), settings.accepted, None
    with ExitStack() as stack:
        try:
            if loaded or audit_seconds:
                driver = shipped("docker") / "sidecar/Driver.java"
                sidecars.append(
                    stack.enter_context(closing(start_local_sidecar(driver, cache_dir())))
                )
                sidecars[0].greet()
            if save_baseline:
                observed = observe(probe_plan, target)
            else:
                reference, edited = (saved.baseline, current) if saved else (None, UNCHANGED)
                result = score(probe_plan, target, reference, edited, accept=accept, origin=origin)
                if audit_seconds and result.contract != "unscored":
                    announce(f"Auditing with Specmatic's generative tests, for {audit_seconds:g} s")
                    proved_sidecar()  # outside the audit's time
                    audit = run_audit(probe_plan, target, result, audit_seconds, accept, origin)
        except ScoringError as error:
            return unscored(str(error), str(baseline or ""))
    if save_baseline:
        recorded = reference_of(contract, observed)
        if not any(exchange.response.status for exchange in observed.exchanges):
            return unscored(f"nothing answered at {origin}", "")
        if observed.locked_out or not recorded.succeeded:
            cause = observed.locked_out or "no operation succeeded"
            return unscored(f"{cause}, so no baseline was saved", "", recorded.unchecked)
        file = BaselineFile(
            document=written.document,
            examples=loaded,
            baseline=recorded,
            scenarios=played,
            exclude=settings.exclude,
        )
        write_baseline(save_baseline, file)
        announce(f"Saved the baseline {save_baseline}")
        result = verdict(probe_plan, observed, recorded, current, origin=origin)
    result = target.explained(result, origin)
    if saved or save_baseline:
        check = against_base(result, contract, current, str(baseline or save_baseline), accept)
    else:
        accepted = tuple(one for one in result.breaks if one.reason)
        check = CheckResult(score=result, places={}, accepted=accepted)
    check = replace(check, places=places_in(written, check.score), audit=audit, is_live=True)
    return with_min_coverage(check, settings.min_coverage)


def _served(
    url: str,
    origin: str,
    service: UrlTarget,
    access: Access,
    shell: Shell,
    refs: Mapping[str, Path] | None,
) -> Contract:
    address = urlsplit(url)
    if f"{address.scheme}://{address.netloc}".lower() != origin.lower():
        raise InputError(f"--spec is not on {origin}, and nothing else is called; download it")
    path = quote(address.path or "/", "/%:@") + f"?{address.query}" * bool(address.query)
    found = served_contract(service, path, access.headers, access.logins[:1], shell)
    if found.problem:
        raise ScoringError(f"the contract could not be fetched: {found.problem}")
    folders = {prefix: str(number) for number, prefix in enumerate(refs or {})}
    files = {
        f"{folders[prefix]}/{name}": text
        for prefix, folder in (refs or {}).items()
        for name, text in read_tree(folder).items()
    }
    name = posixpath.basename(address.path.rstrip("/")) or "openapi.json"
    return parse_contract(files | {name: found.text}, name, folders)


def parse_headers(options: Sequence[str]) -> dict[str, str]:
    pairs = (option.partition(":") for option in options)
    try:
        return sendable_headers({name.strip(): value for name, _, value in pairs})
    except ValueError as error:
        raise InputError(f"--header takes 'Name: value', and {error}") from None


def is_loopback(host: str) -> bool:
    """By its spelling alone: what another name resolves to can change before it is used."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower().rstrip(".") == "localhost"


def parse_credentials(options: Sequence[str]) -> dict[str, str]:
    return {name: value for name, _, value in (option.partition("=") for option in options)}


def parse_roles(auth: Sequence[str], options: Sequence[str]) -> dict[str, dict[str, str]]:
    """The named roles, and one for each value of `auth` that a later one replaces."""
    main = parse_credentials(auth)
    others = [one for one in (parse_credentials([a]) for a in auth) if one.items() - main.items()]
    roles = {f"--auth {number}": one for number, one in enumerate(others, 1)}
    for name, _, credential in (option.partition(":") for option in options):
        roles.setdefault(name, {}).update(parse_credentials([credential]))
    return roles


def _credentials(
    auth: Mapping[str, str],
    contracts: Sequence[Contract],
    flag: str = "--auth",
    form: str = "SCHEME=VALUE",
) -> dict[str, str]:
    """No message repeats what was typed, which may be a secret."""
    schemes = dict.fromkeys(name for contract in contracts for name in contract.security_schemes)
    for name, value in auth.items():
        if name not in schemes or not value.strip():
            raise InputError(
                f"{flag} takes {form}, with one of the contract's security schemes: "
                + (", ".join(schemes) or "none, so use --header")
            )
        if not value.strip().isprintable():
            raise InputError(f"{flag} {name}: the value has a control character; remove it")
    return {name: value.strip() for name, value in auth.items()}


def _address(url: str, allow_remote: bool) -> tuple[str, str]:
    """The origin and the base path."""
    address = urlsplit(url)
    if not allow_remote and not is_loopback(address.hostname or ""):
        raise InputError(
            f"{address.hostname} is not a loopback address, and a check creates, changes and "
            "deletes data; add --allow-remote if that service's data is disposable"
        )
    if address.username or address.query:
        raise InputError("--url takes an address and a base path only; give credentials in --auth")
    return f"{address.scheme}://{address.netloc}", address.path.rstrip("/")


def _examples(folder: Path | None) -> tuple[Example, ...]:
    loaded = load_examples(folder) if folder else ()
    if folder and not loaded:
        raise InputError(f"{folder}: holds no *.json examples; add some, or omit --examples")
    return loaded


def _served_at(contract: Contract, base_path: str) -> Contract:
    if not base_path:
        return contract
    document = contract.document | {"servers": [{"url": base_path}]}
    return parse_contract({"openapi.json": json.dumps(document).encode()}, "openapi.json")


def _locked(contract: Contract, credentials: Mapping[str, str]) -> list[str]:
    """The schemes for want of which some operation cannot be called."""
    shut = (
        operation
        for operation in contract.operations.values()
        if operation.secured
        and not any(credentials.keys() >= way.keys() for way in operation.security)
    )
    return sorted(
        {name for operation in shut for name in operation.security[0]} - credentials.keys()
    )
