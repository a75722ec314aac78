"""Python's packages are fetched on the host, so that the user's index and certificates apply and
stay out of the image."""

import json
import re
import shlex
import sys
import tempfile
from pathlib import Path

from harness.sandbox.host_commands import run_on_host, run_shell
from harness.sandbox.protocol import Files

# The Python and the C library of Debian bookworm, whatever the host has.
DEBIAN_PYTHON = "3.11.2"
_PLATFORMS = ("manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 37)))
_MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}
_MARKERS = {
    "implementation_name": "cpython",
    "platform_python_implementation": "CPython",
    "os_name": "posix",
    "platform_system": "Linux",
    "sys_platform": "linux",
}
# No option makes pip read a requirement's markers for another Python than its own:
# https://github.com/pypa/pip/issues/11664
_PIP_WITH_MARKERS = """
import json, runpy, sys
from pip._vendor.packaging import markers
target = {**markers.default_environment(), **json.loads(sys.argv.pop(1))}
markers.default_environment = target.copy
runpy.run_module("pip", run_name="__main__")
"""


def fetch_wheels(files: Files, architecture: str, python: str = "") -> dict[str, bytes]:
    """For the requirements.txt in `files`. A `python` such as 3.13 stands for its last release."""
    machine = _MACHINES.get(architecture, architecture)
    version = (python + ".99" * (python.count(".") == 1)) or DEBIAN_PYTHON
    markers = json.dumps(
        _MARKERS
        | dict.fromkeys(("implementation_version", "python_full_version"), version)
        | {"python_version": version.rpartition(".")[0], "platform_machine": machine}
    )
    pip = [sys.executable, "-c", _PIP_WITH_MARKERS, markers, "--disable-pip-version-check"]
    target = [f"--platform={platform}_{machine}" for platform in _PLATFORMS]
    target += [f"--python-version={version}", "--implementation=cp", "--only-binary=:all:"]
    with tempfile.TemporaryDirectory(prefix="driftbench-wheels-") as name:
        folder = Path(name)
        for listing in files.keys() & {"requirements.txt", "constraints.txt"}:
            (folder / listing).write_bytes(files[listing])
        download = ["download", "--quiet", "--dest=wheels", "--requirement=requirements.txt"]
        run_on_host([*pip, *download, *target], folder)
        return {f"wheels/{path.name}": path.read_bytes() for path in folder.glob("wheels/*")}


def pip_settings() -> dict[str, bytes]:
    """The host's index and certificates, as files for a pip that runs in a build."""
    listing = run_shell(f"{shlex.quote(sys.executable)} -m pip config list", 60).decode()
    # Those from the environment come first in the list, and override the others.
    found = dict(reversed(re.findall(r"(?m)^(?::env:|global|install)\.([\w-]+)='(.*)'$", listing)))
    names = ("index-url", "extra-index-url", "trusted-host")
    lines = [f"{name} = {found[name]}".replace("\\n", " ") for name in names if name in found]
    files = {}
    if Path(found.get("cert", "")).is_file():
        files["certificates.pem"] = Path(found["cert"]).read_bytes()
        lines.append("cert = /opt/install/certificates.pem")
    return files | {"pip.conf": "\n".join(["[global]", *lines]).encode()}
