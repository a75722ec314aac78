"""A commit or a working tree as files, read on demand. Paths start at the repository's root."""

import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.check.git import git, has_commit
from harness.errors import InputError
from harness.files import is_litter

_LINK_MODE, _SUBMODULE_MODE = "120000", "160000"
_MAX_LINK_DEPTH = 4


@dataclass(frozen=True)
class _Entry:
    place: Path  # the file itself, or the repository that has `blob`
    size: int
    blob: str = ""


@dataclass
class _Listing:
    entries: dict[str, _Entry] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    absent: dict[str, str] = field(default_factory=dict)


class Tree(Mapping[str, bytes]):
    """A link stands for a copy of its target, and is never followed out of the repository."""

    def __init__(self, listing: _Listing) -> None:
        self._entries = _with_copies(listing)
        self.absent = listing.absent | {  # path -> why it could not be had
            path: "it is a link to nothing that git keeps"
            for path in listing.links
            if path not in self._entries and not self.names(path)
        }

    def __getitem__(self, path: str) -> bytes:
        return self._read([path])[path]

    def __contains__(self, path: object) -> bool:
        return path in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def names(self, folder: str) -> list[str]:
        return sorted(path for path in self._entries if is_within(path, folder))

    def size(self, folder: str) -> int:
        return sum(self._entries[path].size for path in self.names(folder))

    def under(self, folder: str) -> dict[str, bytes]:
        """The files below `folder`, named from there."""
        files = self._read(self.names(folder))
        return {path.removeprefix(f"{folder}/"): files[path] for path in sorted(files)}

    def _read(self, paths: Sequence[str]) -> dict[str, bytes]:
        files: dict[str, bytes] = {}
        wanted: dict[Path, list[str]] = {}
        for path in paths:
            entry = self._entries[path]
            if entry.blob:
                wanted.setdefault(entry.place, []).append(path)
                continue
            try:
                files[path] = entry.place.read_bytes()
            except OSError as error:
                raise InputError(
                    f"{entry.place}: cannot be read ({error.strerror}); fix its permissions, or "
                    "add it to .gitignore."
                ) from None
        for repository, own in wanted.items():
            blobs = _blobs(repository, [self._entries[path].blob for path in own])
            files |= zip(own, blobs, strict=True)
        return files


def joined(folder: str, path: str) -> str:
    """The root is the empty path."""
    whole = posixpath.normpath(posixpath.join(folder, path))
    return "" if whole == "." else whole


def is_within(path: str, folder: str) -> bool:
    return not folder or path.startswith(f"{folder}/")


def commit_tree(top: Path, commit: str) -> Tree:
    listing = _Listing()
    _list_commit(top, commit, "", listing)
    return Tree(listing)


def working_tree(top: Path) -> Tree:
    """What `git add -A` would keep: ignored files are on neither side of a comparison."""
    listing = _Listing()
    _list_folder(top, "", listing)
    return Tree(listing)


def _list_commit(repository: Path, commit: str, prefix: str, listing: _Listing) -> None:
    links = {}
    for line in _lines(git(repository, "ls-tree", "-r", "-l", "-z", commit)):
        facts, _, name = line.partition("\t")
        mode, _, blob, size = facts.split()
        if mode == _LINK_MODE:
            links[prefix + name] = blob
        elif mode != _SUBMODULE_MODE:
            listing.entries[prefix + name] = _Entry(repository, int(size), blob)
        elif has_commit(repository / name, blob):
            _list_commit(repository / name, blob, f"{prefix}{name}/", listing)
        else:
            listing.absent[prefix + name] = "it is a submodule whose commit has not been fetched"
    targets = map(os.fsdecode, _blobs(repository, list(links.values())))
    listing.links |= zip(links, targets, strict=True)


def _list_folder(repository: Path, prefix: str, listing: _Listing) -> None:
    tracked = _lines(git(repository, "ls-files", "-z", "--cached"))
    others = _lines(git(repository, "ls-files", "-z", "--others", "--exclude-standard"))
    for name in (*tracked, *(name.rstrip("/") for name in others if not is_litter(name))):
        path = repository / name
        if path.parent.resolve() != path.parent:  # a tracked folder has become a link
            continue
        if path.is_symlink():
            listing.links[prefix + name] = os.readlink(path)
        elif path.is_file():
            listing.entries[prefix + name] = _Entry(path, path.stat().st_size)
        elif (path / ".git").exists():
            _list_folder(path, f"{prefix}{name}/", listing)


def _with_copies(listing: _Listing) -> dict[str, _Entry]:
    entries = dict(listing.entries)
    targets = {link: joined(posixpath.dirname(link), to) for link, to in listing.links.items()}
    for _ in range(_MAX_LINK_DEPTH):
        for link, target in targets.items():
            if target in entries:
                entries[link] = entries[target]
            elif not is_within(link, target):  # a folder that holds the link would never end
                inside = [p for p in listing.entries if is_within(p, target)]
                entries |= {link + path.removeprefix(target): entries[path] for path in inside}
    return entries


def _blobs(repository: Path, blobs: Sequence[str]) -> Iterator[bytes]:
    """`git archive` would not do: it obeys export-ignore, and the working tree does not."""
    feed = "".join(f"{blob}\n" for blob in blobs).encode()
    output = git(repository, "cat-file", "--batch", feed=feed) if blobs else b""
    position = 0
    for blob in blobs:
        start = output.index(b"\n", position) + 1
        size = output[position:start].split()[-1]
        if not size.isdigit():
            raise InputError(f"{repository}: git lacks the object {blob}; fetch the base again.")
        yield output[start : start + int(size)]
        position = start + int(size) + 1


def _lines(output: bytes) -> list[str]:
    return [os.fsdecode(line) for line in output.split(b"\0") if line]
