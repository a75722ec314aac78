"""The shipped companions are data: a folder under `docker/companions/` for each."""

import functools
from pathlib import Path

import msgspec

from harness.locations import shipped
from harness.sandbox.protocol import Companion
from harness.sandbox.runtimes import digest_of, read_folder


def companion_folder(name: str) -> Path:
    return shipped("docker") / "companions" / name


def companion_names() -> list[str]:
    return sorted(
        path.parent.name for path in shipped("docker").glob("companions/*/companion.yaml")
    )


@functools.cache
def load_companion(name: str) -> Companion:
    files = read_folder(companion_folder(name))
    declared = msgspec.yaml.decode(files["companion.yaml"])
    return msgspec.convert({**declared, "name": name, "digest": digest_of(files)}, Companion)
