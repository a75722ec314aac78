"""JSON pointers, written "#/paths/~1books/get" and never percent-encoded."""

from typing import Any
from urllib.parse import unquote

Node = dict[str, Any]
Schema = Node | bool


def child(pointer: str, *keys: str | int) -> str:
    for key in keys:
        pointer += "/" + str(key).replace("~", "~0").replace("/", "~1")
    return pointer


def keys_of(pointer: str) -> list[str]:
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def lookup(root: Any, pointer: str) -> Any:
    """Raises LookupError where nothing is there."""
    for key in keys_of(pointer):
        if isinstance(root, list) and key.isascii() and key.isdigit() and len(key) < 10:
            root = root[int(key)]
        elif isinstance(root, dict):
            root = root[key]
        else:
            raise KeyError(key)
    return root


def target_of(reference: str) -> str:
    """The pointer that a local `$ref`, which is a URI fragment, names."""
    return unquote(reference)


def reference_to(pointer: str) -> str:
    return pointer.replace("%", "%25")
