"""What ten times the input costs: `python -m benchmarks.growth`.

Each figure is the least CPU time of three runs of a command. The ratio is also given without the
time on the smallest input, so that the start-up does not hide the growth.
"""

import argparse
import json
import resource
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.pipelines import COMMAND, require
from benchmarks.planted import serving

Json = dict[str, Any]


def _cpu_seconds(expected_status: int, *arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    is_right = done.returncode == expected_status and "unclassified" not in done.stdout
    require(is_right, (done.stdout + done.stderr)[-2000:])
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _contract(path: Path, paths: Json, schemas: Json) -> Path:
    head = {"openapi": "3.0.3", "info": {"title": "Growth", "version": "1"}}
    path.write_text(json.dumps({**head, "paths": paths, "components": {"schemas": schemas}}))
    return path


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _holding(schema: Json) -> Json:
    return {"description": "", "content": {"application/json": {"schema": schema}}}


def predictions(folder: Path, size: int) -> float:
    """The last names no task, so all are read and none is scored."""
    tasks = ["bookstore/edit-details"] * size + ["none/none"]
    common = {"model_name_or_path": "m", "model_patch": "+a line that a model wrote\n" * 10}
    lines = (json.dumps({**common, "instance_id": t, "seed": n}) for n, t in enumerate(tasks))
    (folder / "p.jsonl").write_text("\n".join(lines))
    return _cpu_seconds(2, "score", folder / "p.jsonl", "--out", folder / "out")


def linked_schemas(folder: Path, size: int) -> float:
    """Every schema leads to every other, and one of them changes."""

    def version(limit: int) -> Path:
        schemas, paths = {}, {}
        for n in range(size):
            fields = {"name": {"type": "string", "maxLength": 50 if n else limit}}
            links = {f"to{k}": _ref(f"S{(k * n + 1) % size}") for k in (1, 3, 11)}
            schemas[f"S{n}"] = {"type": "object", "properties": fields | links}
            body = _holding(_ref(f"S{n}"))
            paths[f"/s{n}"] = {"put": {"requestBody": body, "responses": {"200": body}}}
        return _contract(folder / f"{limit}.json", paths, schemas)

    return _cpu_seconds(1, "spec", "diff", version(50), version(60))


class _Collections:
    """An ASGI service with any number of collections, each of records that have a name."""

    def __init__(self) -> None:
        self._held: dict[str, dict[str, Json]] = {}
        self._made = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = b""
        while (message := await receive()).get("more_body"):
            body += message["body"]
        status, value = self._answer(scope["method"], scope["path"], body + message["body"])
        headers = [(b"content-type", b"application/json")]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        content = json.dumps(value).encode() * (status != 204)
        await send({"type": "http.response.body", "body": content})

    def _answer(self, method: str, path: str, body: bytes) -> tuple[int, object]:
        collection, _, key = path[1:].partition("/")
        held = self._held.setdefault(collection, {})
        if key and key not in held:
            return 404, {}
        if key:
            return (204, held.pop(key)) if method == "DELETE" else (200, held[key])
        if method == "GET":
            return 200, list(held.values())
        try:
            name = json.loads(body)["name"]
        except (ValueError, LookupError, TypeError):
            return 400, {}
        if not isinstance(name, str) or len(name) > 50:
            return 400, {}
        self._made += 1
        return 201, held.setdefault(str(self._made), {"id": self._made, "name": name})


def operations(folder: Path, size: int) -> float:
    """`check --url`, on collections of four operations each."""
    name = {"name": {"type": "string", "maxLength": 50}}
    new = {"type": "object", "required": ["name"], "properties": name}
    paths, schemas, plain = {}, {}, {"description": ""}
    for n in range(max(1, size // 4)):
        schemas[f"R{n}"] = new | {"properties": {"id": {"type": "integer"}, **name}}
        one, several = _holding(_ref(f"R{n}")), _holding({"type": "array", "items": _ref(f"R{n}")})
        paths[f"/r{n}s"] = {
            "get": {"responses": {"200": several}},
            "post": {
                "requestBody": _holding(new) | {"required": True},
                "responses": {"201": one, "400": plain},
            },
        }
        key = {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}
        paths[f"/r{n}s/{{id}}"] = {
            "parameters": [key],
            "get": {"responses": {"200": one, "404": plain}},
            "delete": {"responses": {"204": plain, "404": plain}},
        }
    contract = _contract(folder / "openapi.json", paths, schemas)
    with serving() as server:
        server.app = _Collections()
        return _cpu_seconds(0, "check", "--url", server.url, "--spec", contract)


SIZES: dict[Callable[[Path, int], float], int] = {
    predictions: 20_000,
    linked_schemas: 500,
    operations: 100,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[part.__name__ for part in SIZES], action="append")
    only = parser.parse_args().only
    for part, size in SIZES.items():
        if only and part.__name__ not in only:
            continue
        with TemporaryDirectory() as folder:
            least, small, large = (
                min(part(Path(folder), n) for _ in range(3)) for n in (1, size, 10 * size)
            )
        print(
            f"{part.__name__}: {small:.1f} s for {size}, {large:.1f} s for {10 * size}: "
            f"{large / small:.1f} times, or {(large - least) / (small - least):.1f} without the "
            f"start-up of {least:.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
