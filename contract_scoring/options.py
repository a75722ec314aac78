"""What a team may ask of a check of its own service. The matrix asks none of it."""

from fnmatch import fnmatchcase

from msgspec import Struct

from contract_scoring.contract import Operation
from contract_scoring.contract.operations import PLACEHOLDER
from contract_scoring.exchange import Headers, Request


class Login(Struct, frozen=True, kw_only=True):
    """How one caller gets a token: by a request, or else from what a command prints."""

    role: str = ""  # empty for the most privileged caller
    stand_in: str  # takes the token's place in every probe, so that two runs send the same ones
    request: Request | None = None
    command: str = ""
    token: str = ""  # a JSON path or `header.NAME`; by default, a field that is named like one
    names: tuple[str, ...] = ()  # the values that say who the caller is
    password: str = ""


class CheckOptions(Struct, frozen=True, kw_only=True):
    headers: Headers = ()
    logins: tuple[Login, ...] = ()
    exclude: tuple[str, ...] = ()  # `METHOD /path`, where `*` is any text
    allow_additions: bool = False

    def excludes(self, operation: Operation) -> bool:
        return any(names(pattern, operation) for pattern in self.exclude)


def names(pattern: str, operation: Operation) -> bool:
    """With or without the base path, and whatever the path's parameters are called."""
    method, _, path = pattern.strip().partition(" ")
    wanted = f"{method.upper()} {PLACEHOLDER.sub('{}', path.strip())}".replace("[", "[[]")
    route = PLACEHOLDER.sub("{}", operation.key)
    whole = route.replace(" ", f" {operation.base_path}", 1)
    return fnmatchcase(route, wanted) or fnmatchcase(whole, wanted)
