"""A first driftbench.yaml, from what a repository holds."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

import yaml

from contract_scoring.contract import parse_contract
from harness.check.git import top_and_prefix
from harness.check.packages import declared_packages
from harness.check.settings import SETTINGS_FILE, RepositorySettings
from harness.check.trees import Tree, joined, working_tree
from harness.errors import InputError
from harness.settings_file import parse_settings

_CONTRACT = re.compile(rb"""(^|[{,]\s*)["']?openapi["']?\s*:\s*["']?3""", re.M)
_APPLICATION = re.compile(
    r"^(\w+)(?:: *[\w.]+)? *= *(?:\w+\.)?(FastAPI|Starlette|Flask|FlaskApp|AsyncApp|App)\(", re.M
)
_ASIDE = re.compile(r"(^|/)(tests?|docs?|fixtures|testdata|venv|vendor)/|(^|/)test_")
_CONNEXION = "connexion[flask,uvicorn]"


def write_settings(
    repository: Path,
    *,
    runtime: str | None = None,
    start: str | None = None,
    spec: str | None = None,
    overwrite: bool = False,
) -> tuple[Path, str]:
    """Guesses whatever is not given. Returns the file and its text."""
    top, home = top_and_prefix(repository)
    path = repository / SETTINGS_FILE
    if path.exists() and not overwrite:
        raise InputError(f"{path}: is there already; edit it, or pass --force to start again.")
    text = _draft(working_tree(top), home, runtime, start, spec)
    parse_settings(text.encode(), str(path), RepositorySettings)
    path.write_text(text, encoding="utf-8")
    return path, text


def _draft(tree: Tree, home: str, runtime: str | None, start: str | None, spec: str | None) -> str:
    names = [name.removeprefix(f"{home}/") for name in tree.names(home)]
    names.sort(key=lambda name: (bool(_ASIDE.search(name)), name.count("/"), "api" not in name))
    paths = {name: joined(home, name) for name in names}
    spec = spec or next(_contracts(tree, paths), None)
    if spec is None:
        raise InputError("git keeps no OpenAPI 3 contract in this folder; name one with --spec.")
    schemes = parse_contract(tree, joined(home, spec)).security_schemes
    ways = (way for way in _ways_to_start(tree, paths) if runtime in (None, way[0]))
    found, command, install = next(ways, (_language(names), "", []))
    if not (start or command) or not (runtime or found):
        raise InputError(
            "cannot tell how this service starts; give --runtime and --start, a command that "
            "listens on 127.0.0.1:$PORT, as in --start 'uvicorn app:app --port $PORT'."
        )
    if install and any(
        one.lower().startswith("connexion[") for one in declared_packages(tree, [home])
    ):
        install = []
    values = {"runtime": runtime or found, "start": start or command, "spec": spec}
    text: str = yaml.safe_dump(
        values | ({"install": install} if install else {}), sort_keys=False, width=1000
    )
    text += "# examples: examples  # requests that fit the starting data\n"
    text += "# env: {NAME: value}  # the service sees no other variables, and no ignored .env\n"
    if schemes:
        text += "# auth:  # the most privileged test credential of each scheme\n"
        text += "".join(f"#   {json.dumps(name)}: test-token\n" for name in schemes)
    return text


def _contracts(tree: Tree, paths: Mapping[str, str]) -> Iterator[str]:
    for name, path in paths.items():
        if name.endswith((".yaml", ".yml", ".json")) and _CONTRACT.search(text := tree[path]):
            yield from [name] if b"paths" in text else []


def _ways_to_start(tree: Tree, paths: Mapping[str, str]) -> Iterator[tuple[str, str, list[str]]]:
    """A runtime, a command, and the packages that the runtime lacks for it."""

    def read(name: str) -> str:
        return tree[paths[name]].decode(errors="replace")

    if "go.mod" in paths:
        mains = (n for n in paths if n.endswith(".go") and "\nfunc main()" in read(n))
        if main := next(mains, None):
            yield "go", f"go run ./{PurePosixPath(main).parent}".replace("./.", "."), []
    if "manage.py" in paths:
        yield "python", "python manage.py runserver --noreload $PORT", []
    for name in (name for name in paths if name.endswith(".py")):
        text = read(name)
        if not (made := _APPLICATION.search(text)):
            continue
        module = name.removeprefix("src/").removesuffix(".py").removesuffix("/__init__")
        application = f"{module.replace('/', '.')}:{made[1]}"
        prefix = "PYTHONPATH=src " * name.startswith("src/")
        if made[2] == "Flask":
            yield "python", f"{prefix}flask --app {application} run --port $PORT", []
        elif not made[2].endswith("App") or "connexion" in text:
            install = [_CONNEXION] * made[2].endswith("App")
            yield "python", f"{prefix}uvicorn {application} --port $PORT", install
    if "package.json" in paths and (
        script := re.search(r'"start": *"(node [^"]+)', read("package.json"))
    ):
        yield "node", script[1], []
    for name in (name for name in paths if name.endswith(".js") and ".listen(" in read(name)):
        yield "node", f"node {name}", []


def _language(names: list[str]) -> str:
    runtimes = {".py": "python", ".js": "node", ".go": "go"}
    suffixes = [suffix for name in names if (suffix := PurePosixPath(name).suffix) in runtimes]
    return runtimes[max(runtimes, key=suffixes.count)] if suffixes else ""
