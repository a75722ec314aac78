"""Another Python than Debian's, from conda-forge. Like wheels, it is fetched on the host."""

import asyncio
import io
import tarfile
import tempfile
from pathlib import Path
from typing import Literal

from harness.errors import InputError
from harness.locations import cache_dir

PREFIX = "/opt/python"
_Platform = Literal["linux-64", "linux-aarch64"]
_PLATFORMS: dict[str, _Platform] = {"amd64": "linux-64", "arm64": "linux-aarch64"}
_GLIBC = "2.36"  # of Debian bookworm


def python_archive(version: str, architecture: str) -> bytes:
    """A tar archive that works once it is unpacked at `PREFIX`."""
    buffer = io.BytesIO()
    with tempfile.TemporaryDirectory(prefix="driftbench-python-") as folder:
        install_python(version, Path(folder), _PLATFORMS[architecture])
        with tarfile.open(fileobj=buffer, mode="w") as archive:
            for entry in sorted(Path(folder).iterdir()):
                archive.add(entry, entry.name)
    return buffer.getvalue()


def install_python(version: str, folder: Path, platform: _Platform | None = None) -> None:
    """For this machine, or with `platform` for an image."""
    try:
        asyncio.run(_install(version, folder, platform))
    except Exception as error:  # the library's own errors share no base class
        raise InputError(
            f"Python {version} cannot be fetched from conda-forge ({str(error).strip()[:300]}); "
            "name another version in `python`, or give a `dockerfile` and its `context`."
        ) from error


async def _install(version: str, folder: Path, platform: _Platform | None) -> None:
    import rattler

    cache = cache_dir() / "conda"
    system = rattler.VirtualPackage.detect()
    image = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(number), rattler.BuildString("0")
        )
        for name, number in (("__glibc", _GLIBC), ("__linux", "5"), ("__unix", "0"))
    ]
    records = await rattler.solve(
        ["conda-forge"],
        [f"python {version}.*", "pip"],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        platforms=[platform, "noarch"] if platform else None,
        virtual_packages=image if platform else system,
    )
    await rattler.install(
        records,
        folder,
        cache_dir=cache / "packages",
        platform=rattler.Subdir(platform) if platform else None,
        execute_link_scripts=False,
        show_progress=False,
        alternative_target_prefix=PREFIX if platform else None,
    )
