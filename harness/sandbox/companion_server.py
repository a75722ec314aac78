"""A companion's server in its container: starting it, and asking whether it is still up."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from contract_scoring.target import ScoringError
from harness.sandbox.output import readable
from harness.sandbox.protocol import Companion
from harness.sandbox.step import STDOUT
from harness.sandbox.streams import Stream

_ANSWER_SECONDS = 60
# Each line of input is answered once the server is up, and the script ends if it has gone. The
# server's output goes to a file, since nobody reads this stream between questions.
_SUPERVISE = """
folder=$1 port=$2 ready=$3; shift 3
read -r _
(cd "$folder" && exec "$@") >/workspace/log 2>&1 </dev/null &
server=$!
while :; do
  until grep -qs ":$port 0*:0000 0A" /proc/net/tcp /proc/net/tcp6 &&
    (eval "$ready") >/dev/null 2>&1 </dev/null; do
    kill -0 $server 2>/dev/null || { tail -n 10 /workspace/log >&2; exit 1; }
    sleep 0.02
  done
  echo
  read -r _ || exit
done
"""

Execute = Callable[[Sequence[str], bytes, Mapping[str, str]], Stream]


@dataclass(frozen=True)
class CompanionSpec:
    """A companion, with what its image says about running it."""

    companion: Companion
    image: str
    command: tuple[str, ...]
    folder: str
    writable: tuple[str, ...]


class CompanionServer:
    def __init__(self, spec: CompanionSpec, execute: Execute) -> None:
        companion = spec.companion
        self._name = companion.name
        self._lock = threading.Lock()
        self._failure: str | None = None
        arguments = [spec.folder, f"{companion.port:04X}", companion.ready, *spec.command]
        script = ["sh", "-c", _SUPERVISE, "sh", *arguments]
        self._stream = execute(script, b"\n", dict(companion.env))

    def wait_ready(self, seconds: float) -> None:
        self._expect_answer(seconds, "did not start")

    def confirm_up(self) -> None:
        with self._lock:
            with suppress(OSError):  # the missing answer says so
                self._stream.write(b"\n")
            self._expect_answer(_ANSWER_SECONDS, "stopped while it was in use")

    def _expect_answer(self, seconds: float, otherwise: str) -> None:
        if self._failure is None:
            said = b""
            with suppress(OSError):
                while frame := self._stream.read(seconds):
                    if frame == (STDOUT, b"\n"):
                        return
                    said += frame[1]
            self._failure = f"the companion {self._name} {otherwise}\n{readable(said)}".strip()
        raise ScoringError(self._failure)
