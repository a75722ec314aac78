"""Runs one command on a snapshot, in a fresh container, and brings back the next snapshot."""

import re
import tarfile
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass

from contract_scoring.target import ScoringError
from harness.sandbox.containers import Container, Containers, ContainerSpec
from harness.sandbox.engine import engine_errors
from harness.sandbox.output import Capture
from harness.sandbox.step import KILLED, STDOUT
from harness.shell.snapshot import Entry, Snapshot, from_tar, to_tar
from scaffold.shell_loop import CommandResult
from scaffold.shell_prompt import ShellLimits

MAX_KEPT_MB = 128
_FLOOD_MB = 16
_COPY_SECONDS = 120
_COMMAND = "tmp/.command"  # a file, since an argument may hold no more than 128 KB
# What the command prints goes to standard error. Standard output carries a mark that it began,
# the snapshot and the status.
_SCRIPT = f"""
head -c "$1" | tar -xpf - -C / && printf '!' || exit
exec 3>&1 >&2 2>/dev/null
timeout -s KILL "$2" bash -c 'exec 2>&1 3>&-; . /{_COMMAND}' bash </dev/null
status=$?
kill -9 -1; chmod -R u+rwX /workspace /tmp
tar -cf - -C / --hard-dereference --exclude=__pycache__ --anchored --exclude={_COMMAND} \\
  --exclude=tmp/.cache --exclude='tmp/pytest-of-*' workspace tmp >&3
printf '\\nstatus %d' "$status" >&3
"""
_ANSWER = re.compile(rb"!(.*)\nstatus (\d{1,3})", re.DOTALL)
_CONTROL = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f]")


@dataclass(frozen=True)
class CommandRunner:
    containers: Containers
    spec: ContainerSpec
    variables: Mapping[str, str]
    limits: ShellLimits

    def run(self, snapshot: Snapshot, command: str) -> tuple[CommandResult, Snapshot]:
        """Whatever the command does is a result. Only a fault of the engine raises."""
        script = Entry("file", command.encode(errors="replace") + b"\n")
        archive = to_tar({**snapshot, _COMMAND: script})
        printed = Capture(self.limits.output_bytes)
        container = self.containers.launch(self.spec)
        try:
            if self.spec.companions:  # they start with a container's first step
                container.start({}, "true", (), {}).wait(_COPY_SECONDS)
            began = time.monotonic()
            answer, undone = self._execute(container, archive, printed)
            out_of_time = time.monotonic() - began >= self.limits.command_seconds
            output = _CONTROL.sub("", bytes(printed).decode(errors="replace"))
            if not answer.startswith(b"!") and not undone:
                raise ScoringError(f"the shell could not start a command: {output}")
            if whole := _ANSWER.fullmatch(answer):
                timed_out = out_of_time and int(whole[2]) == KILLED
                result = CommandResult(output, None if timed_out else int(whole[2]), timed_out)
                with suppress(tarfile.TarError):
                    return result, from_tar(whole[1])
            container.confirm_intact()
            return CommandResult(output, None, undone=undone or "its shell was killed"), snapshot
        finally:
            with suppress(ScoringError):
                container.stop()

    def _execute(self, container: Container, archive: bytes, printed: Capture) -> tuple[bytes, str]:
        """The script's answer, and why it was not waited for, if it was not."""
        seconds = self.limits.command_seconds
        arguments = ["sh", "-c", _SCRIPT, "sh", str(len(archive)), str(seconds)]
        stream = container.execute(arguments, archive, self.variables)
        deadline, answer = time.monotonic() + seconds + _COPY_SECONDS, bytearray()
        with closing(stream), engine_errors("running a command"):
            while (left := deadline - time.monotonic()) > 0:
                try:
                    frame = stream.read(left)
                except TimeoutError:
                    break
                if frame is None:
                    return bytes(answer), ""
                if frame[0] == STDOUT:
                    answer += frame[1]
                else:
                    printed.add(frame[1])
                if printed.total > _FLOOD_MB << 20:
                    return b"", f"it printed over {_FLOOD_MB} MB"
                if len(answer) > MAX_KEPT_MB << 20:
                    return b"", f"it left over {MAX_KEPT_MB} MB in /workspace and /tmp"
        return bytes(answer), "it could not be stopped" if answer else ""
