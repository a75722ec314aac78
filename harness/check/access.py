"""The settings by which a check gets in: credentials, headers and logins."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self
from urllib.parse import quote, urlencode

import jsonpath
from pydantic import AfterValidator, Field, field_validator, model_validator

from contract_scoring.contract import Contract
from contract_scoring.credentials import BASIC, is_basic, place_credential
from contract_scoring.exchange import Headers, Request
from contract_scoring.judging.call import leaves
from contract_scoring.options import Login
from contract_scoring.probing.access import PASSWORD
from contract_scoring.scenario_file import HEADER
from harness.errors import InputError
from harness.settings_file import Strict, suggestion

TOKEN = "{token}"
_NAME = re.compile(r"name$|mail|^(user|login|identifier)$", re.I)
_OF_THE_CONNECTION = ("content-length", "transfer-encoding", "connection")


def sendable_headers(headers: dict[str, str]) -> dict[str, str]:
    """No message repeats a value, which may be a secret."""
    for name, value in headers.items():
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise ValueError("a header's name has only letters, digits and dashes")
        if name.lower() in _OF_THE_CONNECTION:
            raise ValueError(f"{name} is set for each request; remove it")
        if not value.strip() or not value.strip().isprintable():
            raise ValueError("a header needs a value of one line")
    return {name: value.strip() for name, value in headers.items()}


HeaderSettings = Annotated[dict[str, str], AfterValidator(sendable_headers)]


class CallerSettings(Strict):
    """What differs from one caller's login to another's."""

    form: dict[str, str] | None = None
    body: dict[str, Any] | None = None  # sent as JSON
    basic: str | None = Field(default=None, pattern=":")
    command: str | None = Field(default=None, min_length=1)


class LoginSettings(CallerSettings):
    request: str | None = None
    headers: HeaderSettings = {}
    token: str = ""
    roles: dict[str, CallerSettings] = {}

    @field_validator("request")
    @classmethod
    def _method_and_path(cls, request: str | None) -> str | None:
        if request is not None and not re.fullmatch(r"[A-Za-z]+\s+/\S*", request.strip()):
            raise ValueError("give a method and a whole path, as in POST /api/tokens")
        return request

    @field_validator("token")
    @classmethod
    def _is_a_place(cls, token: str) -> str:
        try:
            if token and not token.startswith(HEADER):
                jsonpath.compile(token)
        except jsonpath.JSONPathError:
            raise ValueError(f"give a JSON path such as $.data.token, or {HEADER}NAME") from None
        return token

    @model_validator(mode="after")
    def _one_way_each(self) -> Self:
        if bool(self.request) == bool(self.command):
            raise ValueError("give either `request` or `command`")
        callers: dict[str, CallerSettings] = {"the login": self, **self.roles}
        for name, caller in callers.items():
            given = [key for key in CallerSettings.model_fields if getattr(caller, key)]
            if caller.form and caller.body:
                raise ValueError(f"give {name} either `form` or `body`")
            if (caller.command or self.command) and given != ["command"]:
                raise ValueError(f"give {name} a `command` and no `form`, `body` or `basic`")
            if not given and caller is not self:
                raise ValueError(f"give {name} a `form`, `body`, `basic` or `command`")
        return self

    def logins(self, headers: Mapping[str, str]) -> tuple[Login, ...]:
        constant = {name: value for name, value in headers.items() if TOKEN not in value}
        return tuple(
            Login(
                role=role,
                stand_in=f"LOGIN-{number}-TOKEN",
                request=None if caller.command else self._request(caller, constant),
                command=caller.command or "",
                token=self.token,
                names=_names(caller),
                password=_password(caller),
            )
            for number, (role, caller) in enumerate({"": self, **self.roles}.items())
        )

    def _request(self, caller: CallerSettings, constant: Mapping[str, str]) -> Request:
        method, path = (self.request or "").split()
        headers, body = {**constant, **self.headers}, ""
        if caller.form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            body = urlencode(caller.form)
        elif caller.body is not None:
            headers["Content-Type"], body = "application/json", json.dumps(caller.body)
        target = quote(path, safe="/?&=%:@+,")
        request = Request(method.upper(), target, tuple(headers.items()), body.encode())
        return place_credential(request, BASIC, caller.basic) if caller.basic else request


@dataclass(frozen=True)
class Access:
    """With each login's stand-in wherever its token goes."""

    credentials: dict[str, str]
    roles: dict[str, dict[str, str]]
    headers: Headers
    logins: tuple[Login, ...]


def access_to(
    contracts: Sequence[Contract],
    auth: Mapping[str, str],
    roles: Mapping[str, Mapping[str, str]],
    headers: Mapping[str, str],
    login: LoginSettings | None,
    where: str,
) -> Access:
    """`where` is the file that the settings came from."""
    schemes = {
        name: one for contract in contracts for name, one in contract.security_schemes.items()
    }
    for name in sorted(set(auth).union(*roles.values()) - {*schemes}) if contracts else ():
        remedy = suggestion(name, schemes) if schemes else "it has none, so use `headers`."
        raise InputError(
            f'{where}: {"auth" if name in auth else "roles"}: "{name}" is not a security scheme '
            f"of the contract; {remedy}"
        )
    named = {role: dict(own) for role, own in roles.items()}
    is_placed = any(TOKEN in value for value in (*auth.values(), *headers.values()))
    if login is None:
        if is_placed:
            raise InputError(f"{where}: {TOKEN} stands for a login's token; add `login`.")
        return Access(dict(auth), named, tuple(headers.items()), ())
    if not is_placed:
        takers = dict.fromkeys(_token_schemes(schemes, auth), TOKEN)
        auth = {**auth, **takers}
        headers = headers if takers else {"Authorization": f"Bearer {TOKEN}", **headers}
    basic = [name for name, scheme in schemes.items() if is_basic(scheme)]
    logins = login.logins(headers)
    for one, caller in zip(logins, (login, *login.roles.values()), strict=True):
        own = {name: v.replace(TOKEN, one.stand_in) for name, v in auth.items() if TOKEN in v}
        if one.role and not own and contracts:
            raise InputError(
                f"{where}: a role's token goes into a security scheme, and the contract has none "
                "for it; add one, or remove `login.roles`."
            )
        passwords = dict.fromkeys(basic, caller.basic) if caller.basic else {}
        named[one.role] = passwords | dict(named.get(one.role, {}) if one.role else auth) | own
    filled = tuple((name, v.replace(TOKEN, logins[0].stand_in)) for name, v in headers.items())
    return Access(named.pop(""), named, filled, logins)


def _token_schemes(schemes: Mapping[str, Mapping[str, Any]], auth: Mapping[str, str]) -> list[str]:
    free = {name: one for name, one in schemes.items() if name not in auth and not is_basic(one)}
    bearers = [name for name, one in free.items() if one.get("type") not in ("apiKey", "mutualTLS")]
    return bearers or sorted(free, key=lambda name: free[name].get("in") == "cookie")[:1]


def _names(caller: CallerSettings) -> tuple[str, ...]:
    fields = leaves(caller.form or caller.body or {}, ("",))
    named = [str(value) for place, value in fields if _NAME.search(str(place[-1]))]
    return tuple(filter(None, [*named, (caller.basic or "").partition(":")[0]]))


def _password(caller: CallerSettings) -> str:
    fields = leaves(caller.form or caller.body or {}, ("",))
    named = (str(value) for place, value in fields if PASSWORD.search(str(place[-1])))
    return next(named, (caller.basic or "").partition(":")[2])
