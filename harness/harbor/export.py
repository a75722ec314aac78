"""Writes a Harbor task folder for each task and condition."""

import json
import shlex
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from harness.corpus.export import require_empty
from harness.corpus.task import CANARY, Task
from harness.errors import InputError
from harness.files import changes_between, write_tree
from harness.harbor.case import CASE, ORGANISATION, Case, harbor_name
from harness.harbor.image import AGENT_USER, PYTHON, harbor_image
from harness.matrix.solver import outside_attempt
from harness.sandbox.archive import pack
from harness.sandbox.containers import WORKSPACE
from harness.sandbox.engine import connect
from harness.sandbox.images import Images
from scaffold.conditions import Condition
from scaffold.prompt import outside_instruction

_TASK = f"""\
# {CANARY}
schema_version = "1.4"
artifacts = [{{{{ source = "{WORKSPACE}", exclude = [".git", ".venv", "node_modules"] }}}}]

[task]
name = {{name}}
version = {{version}}

[metadata]
{{metadata}}

[agent]
timeout_sec = 1800
user = "{AGENT_USER}"

[environment]
workdir = "{WORKSPACE}"

[verifier]
timeout_sec = 1800
user = "root"
environment_mode = "separate"

[verifier.environment]
workdir = "/"
"""
_AGENT_STEPS = f"""\
COPY workspace {WORKSPACE}
WORKDIR {WORKSPACE}
RUN git init -q && git add -Af \\
 && git -c user.name=dev -c user.email=dev@localhost commit -qm Start \\
 && chown -R {AGENT_USER}: . && git config --system safe.directory {WORKSPACE}
"""
# Harbor's own `no-network` pulls a firewall's image, and not every kernel can run it.
_NO_NETWORK = "services:\n  main:\n    network_mode: none\n"
_TEST = f"#!/bin/sh\nexec {PYTHON} -m harness.harbor.verifier /tests\n"
_SOLVE = f"#!/bin/sh\ncd {WORKSPACE} && rm -f -- {{deleted}} && tar -xmf /solution/changed.tar\n"


def export_harbor(
    tasks: Sequence[Task],
    conditions: Sequence[Condition],
    out: Path,
    announce: Callable[[str], None],
) -> int:
    """Gives the number of Harbor tasks. Their images are built on this machine's engine."""
    require_empty(out)
    for condition in conditions:
        if condition.gated:
            raise InputError(
                f"Harbor cannot send an agent back after the gate; leave out {condition.name}."
            )
    able = [task for task in tasks if not task.environment.companions]
    if left_out := [task.id for task in tasks if task.environment.companions]:
        why = f"the verifier cannot start the companions of {', '.join(left_out)}"
        if not able:
            raise InputError(f"{why}; choose other tasks.")
        announce(f"Left out: {why}.")
    with closing(connect()) as api:
        images = Images(api, announce)
        built = [(task, harbor_image(images, task)) for task in able]
    for task, image in built:
        for condition in conditions:
            name = harbor_name(task.id, condition.name).removeprefix(ORGANISATION)
            folder, files = out / condition.name / name, task_files(task, condition, image)
            write_tree(folder, files)
            for path, content in files.items():
                if content.startswith(b"#!"):
                    (folder / path).chmod(0o755)
    return len(able) * len(conditions)


def task_files(task: Task, condition: Condition, image: str) -> dict[str, bytes]:
    view = task.view(condition)
    solved = changes_between(view.files, outside_attempt(view, task.reference.changes).files)
    metadata = {"task": task.id, "condition": condition.name, "set": task.set, "kind": task.kind}
    variables = {**task.service.runtime.env, **dict(task.environment.env)}
    settings = "".join(f"ENV {k}={_quoted(v)}\n".replace("$", "\\$") for k, v in variables.items())
    texts = {
        "task.toml": _TASK.format(
            name=_quoted(harbor_name(task.id, condition.name)),
            version=_quoted(task.service.corpus or "0"),
            metadata="\n".join(f"{key} = {_quoted(value)}" for key, value in metadata.items()),
        ),
        "instruction.md": outside_instruction(view),
        "environment/Dockerfile": f"FROM {image}\n{_AGENT_STEPS}{settings}",
        "tests/Dockerfile": f"FROM {image}\nCOPY . /tests\n",
        "tests/docker-compose.yaml": _NO_NETWORK,
        "tests/test.sh": _TEST,
        "solution/solve.sh": _SOLVE.format(
            deleted=shlex.join(path for path, content in solved.items() if content is None)
        ),
    }
    return {
        **{path: text.encode() for path, text in texts.items()},
        **{f"environment/workspace/{path}": content for path, content in view.files.items()},
        f"tests/{CASE}": msgspec.json.encode(Case.of(task, condition)),
        "solution/changed.tar": pack({p: c for p, c in solved.items() if c is not None}),
    }


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
