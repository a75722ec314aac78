"""Where a credential goes in a request, for each kind of security scheme."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, quote, unquote_plus

from msgspec.structs import replace

from contract_scoring.contract import Contract, Operation
from contract_scoring.exchange import Request, header

Scheme = Mapping[str, Any]
BASIC: Scheme = {"type": "http", "scheme": "basic"}


def authorise(
    request: Request, contract: Contract, operation: Operation, credentials: Mapping[str, str]
) -> Request:
    """Complete one of the operation's ways to authenticate. What the request carries stays.

    A way that the request has begun is preferred, so that a deliberately wrong credential is not
    rescued by a right one of another scheme.
    """
    schemes = contract.security_schemes
    ways = [list(way) for way in operation.security if way and all(n in schemes for n in way)]
    carried = {name for way in ways for name in way if carries_credential(request, schemes[name])}
    begun = [way for way in ways if carried.intersection(way)]
    if any(carried.issuperset(way) for way in begun):
        return request
    for way in begun or ways:
        missing = [name for name in way if name not in carried]
        if all(name in credentials for name in missing):
            for name in missing:
                request = place_credential(request, schemes[name], credentials[name])
            break
    return request


def as_caller(
    request: Request, contract: Contract, operation: Operation, credentials: Mapping[str, str]
) -> Request:
    """With these credentials in place of its own."""
    for scheme in contract.security_schemes.values():
        request = remove_credential(request, scheme)
    return authorise(request, contract, operation, credentials)


def with_credentials_of(
    source: Request,
    request: Request,
    contract: Contract,
    operation: Operation,
    others: Mapping[str, str],
) -> Request:
    """From the caller of `source`; `others` are for the schemes that it did not use."""
    used = {name: credential_in(source, one) for name, one in contract.security_schemes.items()}
    credentials = {**others, **{name: value for name, value in used.items() if value}}
    return authorise(request, contract, operation, credentials)


def is_basic(scheme: Scheme) -> bool:
    return str(scheme.get("scheme")).lower() == "basic"


def credential_in(request: Request, scheme: Scheme) -> str:
    """As the request spells it; empty where it has none."""
    where, name = _slot(scheme)
    if where == "query":
        return dict(parse_qsl(request.target.partition("?")[2])).get(name, "")
    if where == "cookie":
        return dict(cookie.partition("=")[::2] for cookie in _cookies(request)).get(name, "")
    return header(request.headers, name) or ""


def carries_credential(request: Request, scheme: Scheme) -> bool:
    return remove_credential(request, scheme) != request


def remove_credential(request: Request, scheme: Scheme) -> Request:
    where, name = _slot(scheme)
    if where == "query":
        path, _, query = request.target.partition("?")
        pairs = query.split("&")
        kept = [pair for pair in pairs if unquote_plus(pair.partition("=")[0]) != name]
        if kept == pairs:
            return request
        return replace(request, target=f"{path}?{'&'.join(kept)}" if kept else path)
    if where == "cookie":
        cookies = _cookies(request)
        kept = [cookie for cookie in cookies if cookie.partition("=")[0] != name]
        return request if kept == cookies else _with_header(request, "Cookie", "; ".join(kept))
    return _with_header(request, name, "")


def place_credential(request: Request, scheme: Scheme, value: str) -> Request:
    """Put `value` in the scheme's place. A basic credential is `user:password`, or its base64."""
    if scheme.get("type") == "mutualTLS":
        return request
    request = remove_credential(request, scheme)
    where, name = _slot(scheme)
    if where == "query":
        joint = "&" if "?" in request.target else "?"
        pair = f"{quote(name, safe='')}={quote(value, safe='')}"
        return replace(request, target=request.target + joint + pair)
    if where == "cookie":
        return _with_header(request, "Cookie", "; ".join([*_cookies(request), f"{name}={value}"]))
    if scheme.get("type") != "apiKey":
        value = _authorization(str(scheme.get("scheme", "bearer")).capitalize(), value)
    return replace(request, headers=(*request.headers, (name, value)))


def _slot(scheme: Scheme) -> tuple[str, str]:
    if scheme.get("type") == "apiKey":
        return scheme.get("in", "header"), scheme.get("name", "")
    return "header", "Authorization"


def _authorization(kind: str, value: str) -> str:
    if value.lower().startswith(f"{kind.lower()} "):
        return value
    if kind == "Basic" and ":" in value:
        value = b64encode(value.encode()).decode()
    return f"{kind} {value}"


def _cookies(request: Request) -> list[str]:
    cookies = (header(request.headers, "Cookie") or "").split(";")
    return [cookie.strip() for cookie in cookies if cookie.strip()]


def _with_header(request: Request, name: str, value: str) -> Request:
    """An empty value removes the header."""
    others = tuple(pair for pair in request.headers if pair[0].lower() != name.lower())
    return replace(request, headers=(*others, (name, value)) if value else others)
