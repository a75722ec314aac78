"""Runs a command agent in a workspace container, and brings back the files that it left."""

import io
import tarfile
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass

from contract_scoring.target import ScoringError
from harness.sandbox.containers import Container, Containers, ContainerSpec
from harness.sandbox.engine import engine_errors
from harness.sandbox.protocol import Files
from harness.sandbox.step import STDOUT

MAX_BYTES = 32 * 1024 * 1024
MAX_FILES = 2000
_COLLECT_SECONDS = 120
# Only regular files, and not the folders that tools fill by themselves.
_COLLECT = r"""
read -r _; kill -9 -1 2>/dev/null; chmod -R u+rX . 2>/dev/null
find . \( -name .git -o -name node_modules -o -name .venv -o -name __pycache__ \) -prune \
  -o -type f -print0 | tar -cf - --null -T -
"""


@dataclass(frozen=True)
class AgentRun:
    status: int | None  # None where it had to be stopped
    output: str
    files: Files | None  # None where it left more than the limits allow


def run_agent(
    containers: Containers, spec: ContainerSpec, files: Files, command: str, env: Mapping[str, str]
) -> AgentRun:
    """The variables go to the command alone, so the container's own record never holds them."""
    container = containers.launch(spec)
    try:
        step = container.start(files, f"exec 3>&-\n{command}", (), env)
        step.wait(spec.limits.test_seconds)
        outcome = step.outcome()
        container.confirm_intact()
        return AgentRun(outcome.status, outcome.output, _collect(container))
    finally:
        with suppress(ScoringError):
            container.stop()


def _collect(container: Container) -> Files | None:
    archive = io.BytesIO()
    stream = container.execute(["sh", "-c", _COLLECT], b"\n", {})
    with closing(stream), engine_errors("copying an agent's files"):
        while frame := stream.read(_COLLECT_SECONDS):
            if frame[0] == STDOUT:
                archive.write(frame[1])
            if archive.tell() > MAX_BYTES:
                return None
    # An archive ends in two empty blocks. Without them, missing files would look deleted.
    if not archive.getvalue().endswith(bytes(2 * tarfile.BLOCKSIZE)):
        raise ScoringError("the agent's files did not come back; its image needs find and tar")
    archive.seek(0)
    with tarfile.open(fileobj=archive, mode="r:", errors="replace") as opened:
        members = [member for member in opened if member.isfile() or member.islnk()]
        if len(members) > MAX_FILES:
            return None
        contents = {m.name.removeprefix("./"): opened.extractfile(m) for m in members}
        return {path: file.read() for path, file in contents.items() if file}
