"""A Debian root file system made from Debian's packages, for where no image can be pulled."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError
from harness.sandbox.host_commands import CommandFailed, run_on_host

_OPTIONS = (
    "--variant=apt",
    "--dpkgopt=force-unsafe-io",
    "--dpkgopt=path-exclude=/usr/share/doc/*",
    "--dpkgopt=path-exclude=/usr/share/locale/*",
    "--dpkgopt=path-exclude=/usr/share/man/*",
    # mmdebstrap copies these two from the host.
    '--customize-hook=rm -f "$1/etc/resolv.conf" "$1/etc/hostname"',
)


def bootstrap(folder: Path, architecture: str) -> Path:
    """Write the file system as a tar archive in the scratch folder, from mmdebstrap's mirror."""
    archive = folder / "base.tar"
    try:
        path = os.get_exec_path()
        if not shutil.which("mmdebstrap"):
            path.append(str(_unpack_mmdebstrap(folder)))  # it finds its helpers on the path too
        arguments = [*_OPTIONS, f"--architectures={architecture}", "bookworm", str(archive)]
        run_on_host(["mmdebstrap", *arguments], folder, os.environ | {"PATH": ":".join(path)})
    except CommandFailed as error:
        raise InputError(
            "Debian's image could not be pulled or made from its packages; install mmdebstrap "
            "(and uidmap, unless you are root), or set DRIFTBENCH_BASE_IMAGE to a Debian bookworm "
            f"image that this engine has.\n{error}"
        ) from error
    return archive


def _unpack_mmdebstrap(folder: Path) -> Path:
    """It is only scripts, so it runs uninstalled. The host's package lists stay untouched."""
    for name in ("lists", "cache"):
        (folder / name / "partial").mkdir(parents=True)
    apt = ["apt-get", f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache={folder}/cache"]
    try:
        run_on_host(["apt-get", "download", "mmdebstrap"], folder)
    except CommandFailed:
        # One unreachable source fails the update, though Debian's own list has arrived.
        with suppress(CommandFailed):
            run_on_host([*apt, "-oAcquire::Retries=0", "update"], folder)
        run_on_host([*apt, "download", "mmdebstrap"], folder)
    package = next(folder.glob("mmdebstrap_*.deb"))
    run_on_host(["dpkg-deb", "--extract", package.name, "tool"], folder)
    return folder / "tool" / "usr" / "bin"
