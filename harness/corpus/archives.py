"""Fetches a published archive by its hash, once, and reads its files. None of its code is run."""

import ast
import hashlib
import io
import shutil
import ssl
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Annotated

from pydantic import StringConstraints

from harness.errors import InputError
from harness.files import is_litter, plain_text
from harness.locations import cache_dir
from harness.service_settings import OneOrMore
from harness.settings_file import Strict

_PIP_SECTIONS = ("global", "download", ":env:")  # each overrides the one before
_TRUE = ("1", "true", "yes", "on")


class ArchiveSettings(Strict):
    package: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][\w.-]*$")]
    version: Annotated[str, StringConstraints(pattern=r"^[0-9][\w.!+-]*$")]
    sha256: Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$", to_lower=True)]
    contract: str | None = None
    include: OneOrMore = ("*",)
    exclude: OneOrMore = ()


def archive_files(archive: ArchiveSettings, named_in: Path) -> dict[str, bytes]:
    """The archive's regular files, by their path below its top folder."""
    cached = cache_dir() / "archives" / archive.sha256
    content = cached.read_bytes() if cached.is_file() else b""
    if hashlib.sha256(content).hexdigest() != archive.sha256:
        cached.parent.mkdir(parents=True, exist_ok=True)
        try:
            _download(archive, cached)
        except LookupError as error:
            raise InputError(
                f"{named_in}: {archive.package} {archive.version} cannot be fetched ({error}); "
                f"check the pin and pip's index settings, or save the archive as {cached}."
            ) from None
        content = cached.read_bytes()
    try:
        members = _members(content)
    except (tarfile.TarError, zipfile.BadZipFile):
        raise InputError(f"{named_in}: the archive is neither tar nor zip; pin another.") from None
    if outside := next((p for p in members if {"", ".."} & set(p.split("/"))), None):
        raise InputError(f"{named_in}: the archive holds the path {outside}; pin another.")
    if len({path.partition("/")[0] for path in members}) == 1:
        members = {path.split("/", 1)[-1]: text for path, text in members.items()}
    return {path: plain_text(members[path]) for path in sorted(members) if not is_litter(path)}


def _members(content: bytes) -> dict[str, bytes]:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as zipped:
            return {m.filename: zipped.read(m) for m in zipped.infolist() if not m.is_dir()}
    with tarfile.open(fileobj=io.BytesIO(content)) as tar:
        return {m.name: file.read() for m in tar if m.isfile() and (file := tar.extractfile(m))}


def _pip_settings() -> dict[str, str]:
    listing = subprocess.run(
        [sys.executable, "-m", "pip", "config", "list"], capture_output=True, text=True, check=False
    )
    if listing.returncode:
        raise LookupError(f"`pip config list` failed: {(listing.stderr or listing.stdout).strip()}")
    entries = [line.partition("=")[::2] for line in listing.stdout.splitlines()]
    return {
        key.removeprefix(f"{section}."): ast.literal_eval(value)
        for section in _PIP_SECTIONS
        for key, value in entries
        if key.startswith(f"{section}.")
    }


def _download(archive: ArchiveSettings, destination: Path) -> None:
    """`pip download` would run an sdist's build code, so only pip's settings are used."""
    # These take a while to import, and most commands never fetch.
    from httpx2 import HTTPError
    from unearth import PackageFinder, UnpackError
    from unearth.auth import MultiDomainBasicAuth
    from unearth.errors import HashMismatchError
    from unearth.fetchers import PyPIClient

    pip = _pip_settings()
    indexes = [pip.get("index-url", "https://pypi.org/simple/")]
    indexes += pip.get("extra-index-url", "").split()
    if pip.get("no-index", "").lower() in _TRUE:
        indexes = []
    folders = pip.get("find-links", "").split()
    if not indexes and not folders:
        raise LookupError("pip is set to use no index")
    hashes = {"sha256": [archive.sha256]}
    try:
        with (
            PyPIClient(
                trusted_hosts=pip.get("trusted-host", "").split(),
                verify=ssl.create_default_context(cafile=pip["cert"]) if "cert" in pip else True,
                cert=pip.get("client-cert"),
                proxy=pip.get("proxy"),
                timeout=float(pip.get("timeout") or pip.get("default-timeout") or 60),
            ) as client,
            tempfile.TemporaryDirectory(dir=destination.parent) as folder,
        ):
            client.auth = MultiDomainBasicAuth(index_urls=indexes, prompting=False)
            finder = PackageFinder(
                client,  # type: ignore[arg-type]
                index_urls=indexes,
                find_links=folders,
                ignore_compatibility=True,
            )
            found = finder.find_matches(f"{archive.package}=={archive.version}", hashes=hashes)
            if not found:
                raise LookupError("no file of that version has that sha256")
            file = finder.download(found[0].link, folder, hashes)
            # A file from a local folder is given where it lies, and must stay there.
            Path(shutil.copyfile(file, Path(folder, archive.sha256))).replace(destination)
    except HashMismatchError:
        raise LookupError("the file that arrived has another sha256") from None
    except (HTTPError, UnpackError, OSError) as error:
        raise LookupError(str(error)) from None
