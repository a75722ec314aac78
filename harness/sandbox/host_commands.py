"""Set-up commands that run on the host, with the user's own mirrors and certificates."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.sandbox.output import readable
from harness.sandbox.protocol import CommandError


class CommandFailed(Exception):
    """The message is the end of what the command printed."""


def run_on_host(command: Sequence[str], folder: Path, env: Mapping[str, str] | None = None) -> None:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
    except OSError as error:
        raise CommandFailed(f"{command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise CommandFailed(last_lines(done.stdout.decode(errors="replace"), 10))


def run_shell(
    command: str, seconds: float, folder: Path | None = None, env: Mapping[str, str] | None = None
) -> bytes:
    """What a user's own command prints. Raises `CommandError`."""
    try:
        done = subprocess.run(
            ["/bin/sh", "-c", command],
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise CommandError(command, None, "") from None
    if done.returncode != 0:
        raise CommandError(command, done.returncode, readable(done.stderr))
    return done.stdout


def last_lines(text: str, count: int) -> str:
    return "\n".join([line for line in text.splitlines() if line.strip()][-count:])
