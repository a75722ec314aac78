"""Builds each image on first use, once, however many threads and processes want it."""

import io
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import docker
from docker.errors import APIError
from filelock import FileLock

from harness.errors import InputError
from harness.locations import cache_dir
from harness.sandbox.archive import pack
from harness.sandbox.background import in_background
from harness.sandbox.companion_server import CompanionSpec
from harness.sandbox.debian import bootstrap
from harness.sandbox.engine import engine_errors
from harness.sandbox.host_commands import CommandFailed, last_lines
from harness.sandbox.output import readable
from harness.sandbox.protocol import Companion
from harness.sandbox.pythons import python_archive
from harness.sandbox.recipes import PYTHON_FILE, Recipe, companion_recipe
from harness.sandbox.runtimes import DEFAULT_BASE, base_image
from harness.sandbox.wheels import fetch_wheels, pip_settings

_MADE_BASE = "driftbench-base:bookworm"
_NO_NETWORK = (
    "Temporary failure",
    "Could not resolve",
    "Could not connect",
    "Unable to connect",
    "NewConnectionError",
)


class Images:
    def __init__(self, api: docker.APIClient, announce: Callable[[str], None]) -> None:
        self._api = api
        self._announce = announce
        self._present: set[str] = set()
        self._companions: dict[Companion, CompanionSpec] = {}

    def ensure(self, recipe: Recipe) -> str:
        """The tag of the recipe's image, which now exists."""
        tag = recipe.tag
        with engine_errors(f"building {tag}"):
            if not self._exists(tag):
                base = self.ensure(recipe.parent) if recipe.parent else self.ensure_base()
                with _lock(tag):
                    if not self._exists(tag):
                        self._announce(f"Building the {recipe.name} image (first use only)")
                        self._build(recipe, base)
        return tag

    def ensure_all(self, recipes: Sequence[Recipe]) -> None:
        """Build side by side, once their common base is there."""
        with engine_errors("preparing images"):
            missing = [recipe for recipe in recipes if not self._exists(recipe.tag)]
            if missing:
                self.ensure_base()
        for build in [in_background(partial(self.ensure, recipe)) for recipe in missing]:
            build.result()

    def ensure_named(self, name: str) -> str:
        """Someone else's image, pulled if it is not here."""
        with engine_errors(f"pulling {name}"):
            if not self._exists(name):
                self._announce(f"Pulling {name}")
                if problem := self._pull(name):
                    raise InputError(
                        f"the image {name} cannot be pulled ({problem}); build or load it yourself."
                    )
        return name

    def ensure_companion(self, companion: Companion) -> CompanionSpec:
        if companion not in self._companions:
            self._companions[companion] = self._describe(companion)
        return self._companions[companion]

    def _describe(self, companion: Companion) -> CompanionSpec:
        name = companion.name
        image = self.ensure(companion_recipe(name)) if companion.digest else self.ensure_named(name)
        with engine_errors(f"inspecting {image}"):
            config = self._api.inspect_image(image)["Config"] or {}  # type: ignore[no-untyped-call]
        own = (*(config.get("Entrypoint") or ()), *(config.get("Cmd") or ()))
        command = ("sh", "-c", companion.command) if companion.command else own
        if not command:
            raise InputError(f"the image {image} has no command; give its companion a `command`.")
        writable = (*companion.writable, *(config.get("Volumes") or ()))
        return CompanionSpec(companion, image, command, config.get("WorkingDir") or "/", writable)

    def _exists(self, tag: str) -> bool:
        if tag not in self._present:
            try:
                self._api.inspect_image(tag)  # type: ignore[no-untyped-call]
            except APIError as error:
                if error.is_client_error():  # there is none, or that is no name for one
                    return False
                raise
            self._present.add(tag)
        return True

    def ensure_base(self) -> str:
        wanted = base_image()
        with _lock(_MADE_BASE):
            for tag in (wanted, _MADE_BASE) if wanted == DEFAULT_BASE else (wanted,):
                if self._exists(tag):
                    return tag
            self._announce(f"Pulling {wanted}")
            problem = self._pull(wanted)
            if problem is None:
                return wanted
            if wanted != DEFAULT_BASE:
                raise InputError(
                    f"DRIFTBENCH_BASE_IMAGE names {wanted}, which cannot be pulled ({problem}); "
                    "pull or load it yourself, or unset the variable."
                )
            self._announce(f"{wanted} cannot be pulled, so it is made from Debian's packages")
            with tempfile.TemporaryDirectory(prefix="driftbench-base-") as folder:
                archive = bootstrap(Path(folder), self._architecture())
                repository, tag = _MADE_BASE.split(":")
                self._api.import_image(str(archive), repository, tag)
            return _MADE_BASE

    def _pull(self, name: str) -> str | None:
        """What went wrong, if anything."""
        try:
            for event in self._api.pull(name, stream=True, decode=True):
                if "error" in event:
                    return str(event["error"])
        except APIError as error:
            return str(error.explanation)
        return None

    def _build(self, recipe: Recipe, base: str) -> None:
        files = dict(recipe.files)
        if recipe.jar:
            files["specmatic.jar"] = recipe.jar.read_bytes()
        on_host = ""
        if recipe.is_ours and PYTHON_FILE in files:
            files["python.tar"] = python_archive(recipe.python, self._architecture())
        if recipe.is_ours and "requirements.txt" in files:
            try:
                files |= fetch_wheels(files, self._architecture(), recipe.python)
            except CommandFailed as error:  # the build's own pip may still manage
                on_host = f"\nOn the host, pip said:\n{error}"
                if recipe.from_source:
                    self._announce("Some package has no wheel, so it is built from its source")
                    files |= {"Dockerfile": recipe.from_source.encode(), **pip_settings()}
        context = pack(files)
        log = self._failure_of_build(context, recipe.tag, base, network=None)
        if log and any(sign in log for sign in _NO_NETWORK):
            # Some engines give a build no route out, or no name server that it can reach.
            log = self._failure_of_build(context, recipe.tag, base, network="host")
        if log:
            raise InputError(
                f"The {recipe.name} image could not be built; check the network, the free disk "
                f"space and any `install` or `dockerfile` of the service.\n"
                f"{last_lines(readable(log.encode()), 12)}{on_host}"
            )

    def _failure_of_build(
        self, context: bytes, tag: str, base: str, network: str | None
    ) -> str | None:
        """The log of a build that failed."""
        log = []
        try:
            for event in self._api.build(
                fileobj=io.BytesIO(context),
                custom_context=True,
                tag=tag,
                buildargs={"BASE": base},
                network_mode=network,
                rm=True,
                forcerm=True,
                decode=True,
            ):
                log.append(event.get("stream", ""))
                if "error" in event:
                    return "".join([*log, event["error"]])
        except APIError as error:
            if not error.is_client_error():
                raise
            return str(error.explanation)  # the Dockerfile does not parse
        return None

    def _architecture(self) -> str:
        return str(self._api.version()["Arch"])


def _lock(tag: str) -> FileLock:
    return FileLock(cache_dir() / "locks" / f"{tag.replace(':', '-')}.lock")
