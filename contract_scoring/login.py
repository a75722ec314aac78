"""Gets each caller's token, puts it in requests as they leave, and renews it."""

import re
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import quote

import jsonpath
from msgspec.structs import replace

from contract_scoring.curl import curl, jq_path
from contract_scoring.exchange import Request, Response, header
from contract_scoring.judging.call import Place, leaves, parse_json
from contract_scoring.judging.judge import is_served
from contract_scoring.options import Login
from contract_scoring.scenario_file import HEADER
from contract_scoring.target import (
    Forward,
    LoginError,
    ScoringError,
    SpecmaticJob,
    SpecmaticRun,
    Target,
)
from contract_scoring.verdict import Finding, Score

Shell = Callable[[str], bytes]  # what a command prints; raises `ScoringError` if it fails

_TOKEN_NAMES = ("accesstoken", "access", "token", "authtoken", "jwt", "idtoken", "apikey", "key")


class LoggedIn(Target):
    def __init__(self, target: Target, logins: Sequence[Login], shell: Shell) -> None:
        self._target, self._logins, self._shell = target, logins, shell
        self._tokens: dict[Login, str] = {}
        self._places: dict[Login, Place] = {}  # where each answer held its token
        self._served_reads: dict[Login, Request] = {}

    @property
    def resettable(self) -> bool:
        return self._target.resettable

    def reset(self) -> None:
        self._target.reset()
        self._tokens = {login: self._log_in(login) for login in self._logins}

    def specmatic(self, job: SpecmaticJob, forward: Forward) -> SpecmaticRun:
        return self._target.specmatic(job, forward)

    def send(self, request: Request) -> Response:
        login = next((one for one in self._tokens if _carries(request, one)), None)
        if login is None:
            return self._target.send(request)
        response = self._send_as(login, request)
        if self._may_have_expired(login, response) and self._renew(login):
            response = self._send_as(login, request)
        if request.method == "GET" and is_served(response.status):
            self._served_reads[login] = request
        return response

    def explained(self, score: Score, origin: str) -> Score:
        """With `curl` lines that log in first."""
        return replace(score, findings=tuple(self._script(one, origin) for one in score.findings))

    def _send_as(self, login: Login, request: Request) -> Response:
        token = self._tokens[login]
        headers = tuple((name, v.replace(login.stand_in, token)) for name, v in request.headers)
        target = request.target.replace(login.stand_in, quote(token, safe=""))
        return self._target.send(replace(request, target=target, headers=headers))

    def _may_have_expired(self, login: Login, response: Response) -> bool:
        """Some services say so with a 403, which most often means something else."""
        if response.status == 403 and (read := self._served_reads.get(login)):
            return self._send_as(login, read).status == 403
        return response.status == 401

    def _renew(self, login: Login) -> bool:
        """Where that fails, the refusal stands, and the session finds the call to blame."""
        old = self._tokens[login]
        with suppress(ScoringError):
            self._tokens[login] = self._log_in(login)
        return self._tokens[login] != old

    def _log_in(self, login: Login) -> str:
        who = f"the login of {login.role}" if login.role else "the login"
        if login.request is None:
            response = Response(200, body=self._shell(login.command))
        else:
            response = self._target.send(login.request)
            if response.status is None or response.status >= 400:
                said = response.failure or response.body[:200].decode(errors="replace").strip()
                raise LoginError(
                    f"{who} got {response.status or 'no answer'} ({said}); correct `login`, or "
                    "create its user in `setup`"
                )
        self._places[login], token = _token_in(response, login.token)
        if not token or not (token.isascii() and token.isprintable()):
            raise LoginError(
                f"{who} gave no token of one line; say where it is in `login.token`, as "
                "`$.data.token` or `header.X-Token`"
            )
        return token

    def _script(self, finding: Finding, origin: str) -> Finding:
        lines, script = [], finding.curl
        for number, login in enumerate(self._logins):
            if login.stand_in in script:
                name = f"token{number or ''}"
                lines.append(f"{name}=$({self._as_command(login, origin)})")
                script = script.replace(login.stand_in, f"""'"${name}"'""")
        return replace(finding, curl="\n".join([*lines, script.replace("\"'' ", '" ')]))

    def _as_command(self, login: Login, origin: str) -> str:
        place = self._places.get(login, ())
        quiet = "curl -si" if place[:1] == ("header",) else "curl -s"
        command = login.command
        if login.request:
            command = curl(login.request, origin).replace("curl -i", quiet, 1)
        if place[:1] == ("header",):
            name = shlex.quote(f"^{place[1]}:")
            return f"{command} | grep -i {name} | cut -d' ' -f2- | cut -d';' -f1 | tr -d '\\r'"
        return f"{command} | jq -r {jq_path(place[1:])}" if place else command


def _carries(request: Request, login: Login) -> bool:
    return any(login.stand_in in text for text in (request.target, *dict(request.headers).values()))


def _token_in(response: Response, source: str) -> tuple[Place, str]:
    if source.startswith(HEADER):
        name = source.removeprefix(HEADER).strip()
        return ("header", name), (header(response.headers, name) or "").partition(";")[0]
    body = parse_json(response.body)
    if isinstance(body, str):
        return ("body",), body
    if not isinstance(body, dict | list):
        return (), response.body.decode(errors="replace").strip()
    if source:
        match = jsonpath.match(source, body)
        return (("body", *match.parts), match.obj) if match and type(match.obj) is str else ((), "")
    named = {
        re.sub(r"[^a-z]", "", str(place[-1]).lower()): (place, value)
        for place, value in sorted(leaves(body, ("body",)), key=lambda leaf: -len(leaf[0]))
        if isinstance(value, str)
    }
    return next((named[name] for name in _TOKEN_NAMES if name in named), ((), ""))
