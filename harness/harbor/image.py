"""A task's image for Harbor: its runtime, and our evaluator in a folder that only root can enter.

The agent and the verifier both start from it, since Inspect verifies in the agent's container.
It holds nothing of any task.
"""

from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from harness.corpus.task import Task
from harness.locations import shipped
from harness.sandbox.images import Images
from harness.sandbox.recipes import FROM_BASE, Recipe, environment_recipe
from harness.sandbox.tool_images import with_tool
from harness.shell.image import has_old_packages, old_packages_step

HOME = "/opt/verifier"
AGENT_USER = "agent"
PYTHON = f"env DRIFTBENCH_CACHE={HOME}/cache {HOME}/bin/python -I"
PACKAGES = ("contract_scoring", "harness", "journal", "providers", "scaffold")
LIBRARIES = (
    *("docker", "filelock", "jsonschema-rs", "msgspec", "platformdirs", "pydantic"),
    *("python-jsonpath", "pyyaml", "rstr", "specmatic"),
)
_DEBIAN = ("openjdk-17-jre-headless", "git", "ca-certificates")
# The image's variables are written down, since a login shell or a harness may change them.
_STEPS = f"""\
COPY code {HOME}/code
RUN chmod 700 {HOME} && env -0 > {HOME}/variables \\
 && echo "export PATH=$PATH" > /etc/profile.d/runtime.sh \\
 && /usr/sbin/useradd --create-home --shell /bin/bash {AGENT_USER} \\
 && echo {HOME}/code > "$(echo {HOME}/lib/python3*/site-packages)/code.pth" \\
 && {PYTHON} -c 'from harness.harbor.verifier import warm_up; warm_up()'
"""


def harbor_image(images: Images, task: Task) -> str:
    pins = [f"{name}=={version(name)}" for name in LIBRARIES]
    base = with_tool(images, environment_recipe(task.environment), HOME, pins, _DEBIAN)
    text = FROM_BASE + _STEPS + (old_packages_step(images, task) if has_old_packages(task) else "")
    files = {"Dockerfile": text.encode(), **_code()}
    return images.ensure(Recipe(f"{task.environment.runtime}-harbor-custom", files, base))


def _code() -> dict[str, bytes]:
    """This very installation, so that the verifier judges as `driftbench run` does here."""
    folders = {name: Path(import_module(name).__path__[0]) for name in PACKAGES}
    folders["driftbench/_data/docker"] = shipped("docker")
    return {
        f"code/{name}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for name, folder in folders.items()
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
