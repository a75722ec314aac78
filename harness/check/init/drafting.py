"""A first driftbench.yaml, from what a repository holds."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from contract_scoring.contract import parse_contract
from harness.check.git import top_and_prefix
from harness.check.init.compose import Surroundings, surroundings
from harness.check.init.project import Project
from harness.check.init.starting import (
    GENERATESCHEMA_NEEDS,
    Way,
    generated_contract,
    setup_commands,
    ways_to_start,
)
from harness.check.packages import declared_packages
from harness.check.python_version import declared_python
from harness.check.settings import SETTINGS_FILE, RepositorySettings
from harness.check.sides import Side
from harness.check.trees import joined, working_tree
from harness.errors import InputError
from harness.sandbox.runtimes import package_name
from harness.settings_file import parse_settings

_CONTRACT = re.compile(
    r"""(?:^|[{,]\s*)["']?(?:openapi["']?\s*:\s*["']?3|swagger["']?\s*:\s*["']?2)""", re.M
)
_RUNTIMES = {".py": "python", ".js": "node", ".go": "go"}
_BRINGS_UVICORN = re.compile(r"(fastapi|connexion)\[.*(standard|all|uvicorn)", re.I)


def write_settings(
    repository: Path,
    *,
    runtime: str | None = None,
    start: str | None = None,
    spec: str | None = None,
    dockerfile: str | None = None,
    overwrite: bool = False,
) -> tuple[Side, str]:
    """Guesses whatever is not given. Returns the working tree with those settings, and their text.

    What could not be honoured is refused before anything is written.
    """
    top, home = top_and_prefix(repository)
    path = repository / SETTINGS_FILE
    if path.exists() and not overwrite:
        raise InputError(f"{path}: is there already; edit it, or pass --force to start again.")
    root = Project(working_tree(top), home)
    text = _draft(root, runtime, start, spec, dockerfile)
    settings = parse_settings(text.encode(), str(path), RepositorySettings)
    side = Side(root.tree, home, settings, "in the working tree")
    side.version(lambda _: None)
    if not settings.is_code_first:
        parse_contract(root.tree, side.path(settings.spec))
    path.write_text(text, encoding="utf-8")
    return side, text


def _draft(
    root: Project, runtime: str | None, start: str | None, spec: str | None, dockerfile: str | None
) -> str:
    around = surroundings(root)
    project, way = _service(root, around, runtime, start)
    is_python = way.runtime == "python" and not dockerfile
    folders = [project.folder, root.folder]
    listed = declared_packages(root.tree, folders, locked=True) if is_python else []
    packages = set(map(package_name, listed))
    spec = spec or next(_contracts(root, project), None)
    contract = ("spec", spec) if spec else generated_contract(project, way, packages)
    if contract is None:
        raise InputError(
            "git keeps no OpenAPI contract in this folder; give --spec a file, or the path at "
            "which the service serves one, such as /openapi.json."
        )
    setup = setup_commands(project, packages) if way.runtime == "python" else []
    env = dict(way.env) | around.env
    if any(command.startswith("bash") for command in setup):  # scripts expect an installed project
        env.setdefault("PYTHONPATH", ".")
    has_server = any(map(_BRINGS_UVICORN.match, listed)) and "uvicorn" in way.start
    needs = (*way.needs, *GENERATESCHEMA_NEEDS * contract[1].endswith("generateschema"))
    if is_python and not listed and declared_python(root.tree, project.folder):
        # It may count on the runtime's frameworks, which another Python lacks.
        needs += ("flask",) if way.start.startswith(("flask", "gunicorn")) else ("fastapi",)
    values: dict[str, Any] = {
        "runtime": way.runtime,
        "folder": posixpath.relpath(project.folder or ".", root.folder or ".").removeprefix("."),
        "python": "project" if is_python else None,
        "dockerfile": dockerfile,
        "context": "." if dockerfile else None,
        "install": [one for one in needs if is_python and one not in packages and not has_server],
        "companions": around.companions,
        "env_file": around.env_file,
        "env": env,
        "setup": setup[0] if setup else None,
        "start": way.start,
        contract[0]: contract[1],
        "allow_additions": True,
    }
    kept = {key: value for key, value in values.items() if value}
    text: str = yaml.safe_dump(kept, sort_keys=False, width=1000, default_flow_style=False)
    notes = (
        f"# Compose also starts {' '.join(one.split())}; see `companions`.\n"
        for one in around.others
    )
    return text + "".join(notes)


def _service(
    root: Project, around: Surroundings, runtime: str | None, start: str | None
) -> tuple[Project, Way]:
    """In a repository with a front end too, the API is the part that is not JavaScript."""
    projects = [root] if start else [*root.with_manifests(), root]
    found = [
        (project, way)
        for project in projects
        for way in ways_to_start(project, around.commands)
        if runtime in (None, way.runtime) and _lies_in(way, project, projects)
    ]
    project, way = min(
        found,
        key=lambda pair: pair[1].runtime == "node",
        default=(root, Way(runtime or _language(root), "")),
    )
    if start:
        way = Way(way.runtime, start, env=way.env, application=way.application)
    if not way.start or not way.runtime:
        raise InputError(
            "cannot tell how this service starts; give --runtime and --start, a command that "
            "listens on 127.0.0.1:$PORT, as in --start 'uvicorn app:app --port $PORT'."
        )
    return project, way


def _lies_in(way: Way, project: Project, projects: list[Project]) -> bool:
    """Whether its module is this project's own, and not that of one in a folder below."""
    named = re.search(
        r"([\w.]+):\w",
        f"{way.start} {dict(way.env).get('FLASK_APP', '')}".replace("127.0.0.1:", ""),
    )
    if named is None:
        return True
    top = named[1].partition(".")[0]
    is_here = any(
        name.removeprefix("src/").startswith((f"{top}/", f"{top}.py")) for name in project.names
    )
    return is_here and joined(project.folder, top) not in {one.folder for one in projects}


def _contracts(root: Project, project: Project) -> Iterator[str]:
    """A copy that another folder keeps, as for a generated client, may be out of date."""
    others = [
        f"{one.folder}/"
        for one in root.with_manifests()
        if one.folder not in (project.folder, root.folder)
    ]
    for name in root.names:
        is_foreign = joined(root.folder, name).startswith(tuple(others))
        if name.endswith((".yaml", ".yml", ".json")) and not is_foreign:
            text = root.read(name)
            yield from [name] if _CONTRACT.search(text) and "paths" in text else []


def _language(project: Project) -> str:
    suffixes = [posixpath.splitext(name)[1] for name in project.names]
    commonest = max(_RUNTIMES, key=suffixes.count)
    return _RUNTIMES[commonest] if commonest in suffixes else ""
