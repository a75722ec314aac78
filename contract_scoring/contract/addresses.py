"""Which file a `$ref` names. Nothing is fetched: a URL stands for a folder that the user gave."""

import posixpath
import re
from collections.abc import Iterable
from urllib.parse import unquote, urljoin

_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")


def is_remote(address: str) -> bool:
    return _REMOTE.match(address) is not None


def file_named(address: str, holder: str, entry: str, own_url: str) -> str:
    """A URL, or a path from the contract's folder, for an address written in the file `holder`.

    `own_url` is the `$self` of the file `entry`. LookupError says why there is none.
    """
    if not address:
        return holder
    home, _, own_name = own_url.rpartition("/")
    if is_remote(address) or is_remote(holder):
        url = urljoin(holder, address) if is_remote(holder) else address
    elif is_remote(own_url) and address.startswith(("/", "../")):
        url = urljoin(urljoin(own_url, holder), address)
    else:
        path = _inside(posixpath.join(posixpath.dirname(holder), unquote(address)), "contract's")
        return entry if path == own_name else path
    if url == own_url:
        return entry
    if is_remote(home) and url.startswith(home + "/"):
        return _inside(unquote(url.removeprefix(home + "/")), "contract's")
    return url


def mapped(url: str, prefixes: Iterable[str]) -> tuple[str, str]:
    """The longest prefix that covers a URL, and the path below it."""
    covering = [one for one in prefixes if f"{url}/".startswith(one.rstrip("/") + "/")]
    if not covering:
        folder = url.rpartition("/")[0] + "/" if url.count("/") > 2 else url
        raise LookupError(
            "is remote, and is never fetched; save a copy in a folder, and name that with "
            f"--ref {folder}=FOLDER, or under refs: in driftbench.yaml"
        )
    prefix = max(covering, key=len)
    return prefix, _inside(unquote(url[len(prefix) :]).lstrip("/"), "mapped")


def _inside(path: str, whose: str) -> str:
    path = posixpath.normpath(path)
    if path.startswith("/") or ".." in re.split(r"[/\\]", path):
        raise LookupError(f"leaves the {whose} folder; move the file inside it")
    return path
