"""Python's packages are fetched on the host, so that the user's index and certificates apply and
stay out of the image."""

import json
import sys
import tempfile
from pathlib import Path

from harness.sandbox.host_commands import run_on_host

# The Python and the C library of Debian bookworm, whatever the host has.
_PYTHON = "3.11.2"
_PLATFORMS = ("manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 37)))
_MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}
_MARKERS = {
    "implementation_name": "cpython",
    "implementation_version": _PYTHON,
    "platform_python_implementation": "CPython",
    "python_full_version": _PYTHON,
    "python_version": _PYTHON.rpartition(".")[0],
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


def fetch_wheels(requirements: bytes, architecture: str) -> dict[str, bytes]:
    machine = _MACHINES.get(architecture, architecture)
    markers = json.dumps({**_MARKERS, "platform_machine": machine})
    pip = [sys.executable, "-c", _PIP_WITH_MARKERS, markers, "--disable-pip-version-check"]
    target = [f"--platform={platform}_{machine}" for platform in _PLATFORMS]
    target += [f"--python-version={_PYTHON}", "--implementation=cp", "--only-binary=:all:"]
    with tempfile.TemporaryDirectory(prefix="driftbench-wheels-") as name:
        folder = Path(name)
        (folder / "requirements.txt").write_bytes(requirements)
        download = ["download", "--quiet", "--dest=wheels", "--requirement=requirements.txt"]
        run_on_host([*pip, *download, *target], folder)
        return {f"wheels/{path.name}": path.read_bytes() for path in folder.glob("wheels/*")}
