"""Adds a Python program to the image of any runtime, apart from the service's own packages."""

import shlex
from collections.abc import Sequence

from harness.sandbox.images import Images
from harness.sandbox.protocol import Environment
from harness.sandbox.recipes import APT_INSTALL, FROM_BASE, Recipe, environment_recipe

_INSTALL = """\
COPY . /opt/install/
RUN cd /opt/install && /usr/bin/python3 -m venv {folder} \\
 && if [ -d wheels ]; then export PIP_NO_INDEX=1 PIP_FIND_LINKS=wheels; fi \\
 && {folder}/bin/pip install --no-cache-dir --disable-pip-version-check -r requirements.txt \\
 && rm -rf /opt/install
"""
# The slim base has no folder for manual pages, and some packages want one.
_MANUALS = "RUN mkdir -p /usr/share/man/man1\n"


def with_tool(
    images: Images, base: Recipe, folder: str, requirements: Sequence[str], debian: Sequence[str]
) -> Recipe:
    """The program is installed once, in a virtual environment at `folder`, and then copied."""
    files = {
        "Dockerfile": (FROM_BASE + _INSTALL.format(folder=folder)).encode(),
        "requirements.txt": "\n".join(requirements).encode(),
    }
    python = environment_recipe(Environment(runtime="python", start=""))
    installed = images.ensure(Recipe("tool", files, python))
    packages = APT_INSTALL.format(packages=shlex.join(["python3", *debian]))
    text = f"{FROM_BASE}{_MANUALS}{packages}COPY --from={installed} {folder} {folder}\n"
    return Recipe(f"{base.name}-tool", {"Dockerfile": text.encode()}, base)
