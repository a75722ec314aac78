"""Asks git about a repository. Nothing here writes to it, not even to its index."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError

_USUAL_BASES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_FETCH = "in CI, fetch the whole history (`fetch-depth: 0`)"


@dataclass(frozen=True)
class Base:
    name: str
    commit: str

    def __str__(self) -> str:
        short = self.commit[:8]
        return short if self.commit.startswith(self.name) else f"{self.name} ({short})"


def git(folder: Path, *arguments: str, feed: bytes = b"") -> bytes:
    done = _run(folder, arguments, feed)
    if done.returncode:
        raise InputError(f"{folder}: git {arguments[0]} failed: {_complaint(done)}")
    return done.stdout


def top_and_prefix(folder: Path) -> tuple[Path, str]:
    """The root of the working tree, and the path of `folder` in it."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder; name the one that holds driftbench.yaml.")
    done = _run(folder, ("rev-parse", "--show-toplevel", "--show-prefix"))
    if done.returncode:
        raise InputError(
            f"{folder.resolve()}: git finds no working tree here ({_complaint(done)}); name a "
            "repository, or check a running service with --url."
        )
    top, prefix = os.fsdecode(done.stdout).split("\n")[:2]
    return Path(top), prefix.rstrip("/")


def find_base(top: Path, ref: str | None) -> Base:
    """`ref` itself; without one, where HEAD left the default branch."""
    if ref is not None:
        if commit := _commit(top, ref):
            return Base(ref, commit)
        remedy = f"use origin/{ref}" if _commit(top, f"origin/{ref}") else _FETCH
        raise InputError(f'--base: {top} has no branch, tag or commit "{ref}"; {remedy}.')
    head = _commit(top, "HEAD")
    if not head:
        raise InputError(f"{top}: has no commit to compare with; commit the service first.")
    branch = next((name for name in _USUAL_BASES if _commit(top, name)), None)
    if branch and (fork := _answer(top, "merge-base", branch, head)):
        return Base(branch, fork)
    # In a CI checkout HEAD is the change itself, and comparing it with itself would pass anything.
    shallow = _answer(top, "rev-parse", "--is-shallow-repository") == "true"
    branches = _answer(top, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes")
    if shallow or branches != (_answer(top, "symbolic-ref", "--quiet", "HEAD") or None):
        raise InputError(f"{top}: cannot tell where this change starts; give --base REF; {_FETCH}.")
    return Base("HEAD", head)


def is_behind(top: Path, base: Base) -> bool:
    """Whether the base has commits that the working tree lacks."""
    return _answer(top, "merge-base", base.commit, "HEAD") not in ("", base.commit)


def has_commit(folder: Path, commit: str) -> bool:
    return (folder / ".git").exists() and bool(_commit(folder, commit))


def _commit(top: Path, ref: str) -> str:
    return _answer(top, "rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}")


def _answer(top: Path, *arguments: str) -> str:
    done = _run(top, arguments)
    return "" if done.returncode else os.fsdecode(done.stdout).strip()


def _run(
    folder: Path, arguments: tuple[str, ...], feed: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    # A hook is given these for its own folder, and they would mislead git in any other.
    inherited = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    env = {name: value for name, value in os.environ.items() if name not in inherited}
    command = ["git", "--no-optional-locks", *arguments]
    try:
        return subprocess.run(command, cwd=folder, env=env, input=feed, capture_output=True)
    except FileNotFoundError:
        raise InputError("git is not on the PATH; install it to check a repository.") from None


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(done.stderr.decode(errors="replace").removeprefix("fatal: ").split())
