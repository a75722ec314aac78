"""The contract of a code-first service, from a command or from a path that it serves."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from contract_scoring.exchange import Headers, Request
from contract_scoring.judging.judge import is_served
from contract_scoring.login import LoggedIn, Shell
from contract_scoring.options import Login
from contract_scoring.target import ServiceDown, Target
from harness.sandbox.protocol import CommandError, Runner
from harness.steps.kinds import OnFiles


class GeneratedContract(Struct, frozen=True):
    text: bytes = b""
    problem: str = ""  # why there is none
    hit_limit: bool = False


def served_contract(
    target: Target, path: str, headers: Headers, logins: Sequence[Login], shell: Shell
) -> GeneratedContract:
    """It logs in only if it must, so that a broken login is not taken for a missing contract."""
    request = Request(
        "GET", path, tuple(h for h in headers if all(one.stand_in not in h[1] for one in logins))
    )
    response = target.send(request)
    if response.status in (401, 403) and request.headers != headers:
        logged_in = LoggedIn(target, logins, shell)
        logged_in.reset()
        response = logged_in.send(Request("GET", path, headers))
    if is_served(response.status):
        return GeneratedContract(response.body)
    problem = f"GET {path} got {response.status or f'no answer ({response.failure})'}"
    if response.status in (401, 403):
        problem += "; send its credential as a header, since no scheme is known before it is read"
    return GeneratedContract(problem=problem, hit_limit=response.timed_out)


class GenerateContract(OnFiles, frozen=True, kw_only=True):
    phase: ClassVar[str] = "generation"
    result_type: ClassVar[type[GeneratedContract]] = GeneratedContract
    path: str
    command: str | None
    headers: Headers
    logins: tuple[Login, ...]

    def perform(self, sandbox: Runner) -> GeneratedContract:
        with sandbox.serve(self.environment, self.files) as service:
            try:
                service.reset()
                if self.command:
                    return GeneratedContract(service.run(self.command))
                return served_contract(service, self.path, self.headers, self.logins, service.run)
            except (ServiceDown, CommandError) as error:
                return GeneratedContract(problem=str(error), hit_limit=error.hit_limit)
