"""Serves a folder of planted faults on loopback, one fault at a time.

The folder holds `openapi.yaml`, `examples/`, `faults.json` (each entry an `id` and its `class`,
null for a legal change) and `app.py`, with `make_app(fault)` for an ASGI app and its `TOKEN`.
"""

import json
import runpy
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import uvicorn

from contract_scoring.contract import Contract, load_contract
from contract_scoring.examples import Example, load_examples
from contract_scoring.remote import UrlTarget
from contract_scoring.sidecar import Sidecar

DEPOT = Path(__file__).parent / "depot"
CLAIMS = Path(__file__).parent / "claims"


@dataclass(frozen=True)
class Planted:
    folder: Path
    contract: Contract
    examples: tuple[Example, ...]
    credentials: dict[str, str]
    faults: dict[str, str | None]
    make_app: Callable[[str], Any]


def load_planted(folder: Path) -> Planted:
    contract = load_contract(folder / "openapi.yaml")
    module = runpy.run_path(str(folder / "app.py"))
    faults = json.loads((folder / "faults.json").read_text(encoding="utf-8"))
    return Planted(
        folder,
        contract,
        load_examples(folder / "examples"),
        dict.fromkeys(contract.security_schemes, module["TOKEN"]),
        {fault["id"]: fault["class"] for fault in faults},
        module["make_app"],
    )


@dataclass
class Server:
    """Whatever `app` is set to answers at `url`."""

    url: str
    app: Any = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.app(scope, receive, send)


@contextmanager
def serving() -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = Server(f"http://127.0.0.1:{listener.getsockname()[1]}")
        runner = uvicorn.Server(uvicorn.Config(server, lifespan="off", log_config=None))
        thread = threading.Thread(target=runner.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield server
        finally:
            runner.should_exit = True
            thread.join()


class Restartable(UrlTarget):
    """A service as the matrix has it: each reset gives a new one, on its seed data."""

    def __init__(
        self,
        server: Server,
        make_app: Callable[[], Any],
        sidecar: Callable[[], Sidecar] | None,
        seconds: float = 30,
    ) -> None:
        super().__init__(server.url, sidecar, seconds=seconds)
        self._server, self._make_app = server, make_app
        self.starts = 0

    @property
    def resettable(self) -> bool:
        return True

    def reset(self) -> None:
        self._server.app = self._make_app()
        self.starts += 1
