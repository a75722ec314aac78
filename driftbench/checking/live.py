"""Scores a service that someone else started."""

import ipaddress
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

from contract_scoring.contract import Contract, parse_contract
from contract_scoring.examples import Example
from contract_scoring.remote import UrlTarget
from contract_scoring.scoring import example_problems, prepare, score
from contract_scoring.sidecar import Sidecar, start_local_sidecar
from contract_scoring.verdict import Score
from harness.errors import InputError
from harness.locations import cache_dir, shipped


def check_url(
    url: str,
    contract: Contract,
    examples: Sequence[Example],
    credentials: Mapping[str, str],
    *,
    allow_remote: bool = False,
    seconds: float = 10,
    warn: Callable[[str], None] = lambda _: None,
) -> Score:
    """Every input is checked, and Specmatic is running, before the first request is sent."""
    sidecars: list[Sidecar] = []
    target = UrlTarget(url, lambda: sidecars[0], seconds=seconds)
    address = urlsplit(url)
    if not allow_remote and not is_loopback(address.hostname or ""):
        raise InputError(
            f"{address.hostname} is not a loopback address, and a check creates, changes and "
            "deletes data; add --allow-remote if that service's data is disposable"
        )
    if address.username or address.query:
        raise InputError("--url takes an address and a base path only; give credentials in --auth")
    if base_path := address.path.rstrip("/"):
        contract = _served_at(contract, base_path)
    if problems := example_problems(contract, examples, credentials):
        raise InputError("\n".join(problems))
    if locked := _locked(contract, credentials):
        warn(f"warning: no --auth for {', '.join(locked)}; what needs it will be out of reach")
    battery = prepare(contract, contract, examples, credentials)
    with ExitStack() as stack:
        if examples:
            sidecar = start_local_sidecar(shipped("docker") / "sidecar/Driver.java", cache_dir())
            sidecars.append(stack.enter_context(closing(sidecar)))
            sidecar.warm_up()
        return score(battery, target, origin=f"{address.scheme}://{address.netloc}")


def is_loopback(host: str) -> bool:
    """By its spelling alone: what another name resolves to can change before it is used."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower().rstrip(".") == "localhost"


def parse_credentials(options: Sequence[str], contract: Contract) -> dict[str, str]:
    """No message repeats what was typed, which may be a secret."""
    schemes = ", ".join(contract.security_schemes) or "none"
    credentials = {}
    for option in options:
        name, _, value = option.partition("=")
        if name not in contract.security_schemes or not value.strip():
            raise InputError(
                f"--auth takes SCHEME=VALUE, with one of the contract's security schemes: {schemes}"
            )
        if not value.strip().isprintable():
            raise InputError(f"--auth {name}: the value has a control character; remove it")
        credentials[name] = value.strip()
    return credentials


def _served_at(contract: Contract, base_path: str) -> Contract:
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
