"""Checks a contract's files and joins them into one document with only local references."""

import posixpath
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any
from urllib.parse import unquote

from contract_scoring.contract.grammar import PARTS, SECTIONS, Shape, flaws
from contract_scoring.contract.limits import MAX_BYTES, MAX_CHAIN, MAX_DEPTH, MAX_FILES, MAX_VALUES
from contract_scoring.contract.pointers import Node, child, keys_of, lookup, reference_to
from contract_scoring.contract.reading import Source, measure, read_source
from contract_scoring.errors import ContractError

Reader = Callable[[str], bytes]  # by path from the contract's folder; LookupError says why not
_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")


@dataclass(frozen=True)
class BundledDocument:
    document: Node
    origins: dict[str, tuple[Source, str]]  # pointer in the document -> file and pointer there
    schemas: dict[str, Node]  # every schema, by pointer

    def origin(self, pointer: str) -> tuple[Source, str]:
        holder = pointer
        while holder not in self.origins:
            holder = holder.rpartition("/")[0] or "#"
        source, start = self.origins[holder]
        return source, start + pointer[len(holder) :]

    def error(self, pointer: str, message: str) -> ContractError:
        source, place = self.origin(pointer)
        return source.error(place, message)


def bundle(read: Reader, entry: str, folder: str) -> BundledDocument:
    """`folder` only goes before file names in messages."""
    return _Bundler(read, entry, folder).run()


def _copy(value: Any) -> Any:
    """Unlike deepcopy this parts aliased values, so that each node has one pointer."""
    if isinstance(value, dict):
        return {key: _copy(inner) for key, inner in value.items()}
    return [_copy(inner) for inner in value] if isinstance(value, list) else value


def _check_version(source: Source) -> None:
    root = source.value
    if isinstance(root, dict) and "swagger" in root:
        raise source.error(
            "#/swagger",
            "Swagger 2.0 is not read; convert it to OpenAPI 3, "
            "for example with `npx swagger2openapi FILE -o openapi.yaml`",
        )
    if not isinstance(root, dict) or "openapi" not in root:
        cause = "the file is empty" if root is None else 'there is no "openapi" key'
        raise source.error("#", f'not an OpenAPI contract: {cause}; begin with "openapi: 3.1.0"')
    if not re.fullmatch(r"3\.[01](\..*)?", str(root["openapi"])):
        raise source.error(
            "#/openapi", f"OpenAPI {root['openapi']!s:.40} is not read; use 3.0.x or 3.1.x"
        )
    if not root.keys() & {"paths", "webhooks", "components"}:
        raise source.error("#", 'there is no "paths" key; list the operations under it')


class _Bundler:
    def __init__(self, read: Reader, entry: str, folder: str) -> None:
        self._read, self._entry, self._folder = read, entry, folder
        self._sources: dict[str, Source] = {}
        self._bytes = self._values = 0
        root = self._source(entry)
        _check_version(root)
        self._bundle = BundledDocument(_copy(root.value), {"#": (root, "#")}, {})
        self._document = self._bundle.document
        self._homes: dict[tuple[str, str, str], str] = {}  # (kind, file, pointer) -> new pointer
        self._hoisted: dict[str, dict[str, Any]] = {}
        self._kinds: dict[str, str] = {}
        self._queue: deque[tuple[str, Any, str, str]] = deque()
        self._local: deque[tuple[str, str, str]] = deque()  # last, once each part has its kind

    def run(self) -> BundledDocument:
        self._queue.append(("contract", self._document, "#", self._entry))
        self._note_components()
        while self._queue or self._local:
            if self._queue:
                self._visit(*self._queue.popleft())
            else:
                self._visit_target(*self._local.popleft())
        for section, parts in self._hoisted.items():
            self._document.setdefault("components", {}).setdefault(section, {}).update(parts)
        version = str(self._document["openapi"])
        self._document["openapi"] = version if version.count(".") > 1 else version + ".0"
        return self._bundle

    def _note_components(self) -> None:
        """Names that a part from another file must not take."""
        components = self._document.get("components")
        self._taken = {
            child("#/components", section, name)
            for section, parts in (components.items() if isinstance(components, dict) else ())
            if isinstance(parts, dict)
            for name in parts
        }

    def _source(self, file: str) -> Source:
        if file not in self._sources:
            name, content = posixpath.join(self._folder, file), self._read(file)
            self._bytes += len(content)
            if self._bytes > MAX_BYTES or len(self._sources) >= MAX_FILES:
                raise ContractError(
                    f"{name}: the contract exceeds {MAX_BYTES >> 20} MiB or {MAX_FILES:,} files; "
                    "split it by service"
                )
            self._sources[file] = read_source(name, content)
            self._values += self._sources[file].size
            if self._values > MAX_VALUES:
                raise ContractError(f"{name}: more than {MAX_VALUES:,} values; split the contract")
        return self._sources[file]

    def _visit_target(self, kind: str, target: str, at: str) -> None:
        known = self._kinds.get(target, kind)
        if known != kind and (known, kind) != ("parameter", "header"):
            raise self._bundle.error(at, f"this $ref names a {known}; point it at a {kind}")
        try:
            self._visit(kind, lookup(self._document, target), target, self._entry)
        except LookupError:
            raise self._bundle.error(at, f"this $ref names no {kind}; correct it") from None

    def _visit(self, kind: str, node: Any, pointer: str, file: str) -> None:
        if pointer in self._kinds:
            return
        self._kinds[pointer] = kind
        if kind == "schema" and isinstance(node, bool):
            return
        if not isinstance(node, dict):
            raise self._bundle.error(
                pointer, f"the {kind} is {node!r:.60}; write it as a mapping of keys to values"
            )
        if "$ref" in node and kind in SECTIONS and kind != "path item":
            node["$ref"] = self._rehome(kind, node["$ref"], child(pointer, "$ref"), file)
        elif "$ref" in node:
            file = self._inline(kind, node, pointer, file)
        for name, message in flaws(kind, node):
            raise self._bundle.error(pointer if name is None else child(pointer, name), message)
        if kind == "schema":
            self._bundle.schemas[pointer] = node
            self._follow_mapping(node, pointer, file)
        parts = PARTS.get(kind, {})
        for name in list(node):
            everything = None if name.startswith("x-") or name == "$ref" else parts.get("*")
            if part := parts.get(name, everything):
                self._descend(node, name, *part, child(pointer, name), file)

    def _descend(self, node: Node, name: str, shape: Shape, kind: str, at: str, file: str) -> None:
        value = node[name]
        if value is None and kind in ("response", "operation") and shape == "one":
            value = node[name] = {}
        if value is None:  # a key left with nothing under it
            del node[name]
        elif shape == "one":
            self._queue.append((kind, value, at, file))
        elif isinstance(value, list if shape == "list" else dict):
            for key in range(len(value)) if isinstance(value, list) else list(value):
                if value[key] is None and shape == "map":
                    value[key] = {}
                if kind != "example" or isinstance(value[key], dict):
                    self._queue.append((kind, value[key], child(at, key), file))
        elif kind != "example":
            wanted = "a list, each item after a dash" if shape == "list" else "a mapping"
            raise self._bundle.error(at, f'"{name}" is {value!r:.60}; write it as {wanted}')

    def _inline(self, kind: str, node: Node, pointer: str, file: str) -> str:
        """Moves a target in where `components` has no place for it. Gives the target's file."""
        for _ in range(MAX_CHAIN):
            at = child(pointer, "$ref")
            file, target, value = self._find(node.pop("$ref"), at, file)
            if not isinstance(value, dict):
                raise self._bundle.error(at, f"this $ref does not name a {kind}; correct it")
            if pointer.count("/") > MAX_DEPTH:
                break
            node.update(self._import(value, at) | node)
            self._bundle.origins[pointer] = (self._sources[file], target)
            if "$ref" not in node:
                return file
        raise self._bundle.error(pointer, f"this {kind} refers to itself; write it in place")

    def _import(self, value: Any, at: str) -> Any:
        self._values += measure(value)
        if self._values > MAX_VALUES:
            raise self._bundle.error(
                at, f"references expand to more than {MAX_VALUES:,} values; split the contract"
            )
        return _copy(value)

    def _follow_mapping(self, schema: Node, pointer: str, file: str) -> None:
        mapping = schema.get("discriminator", {}).get("mapping", {})
        for name, target in mapping.items():
            if re.search(r"[#/]|\.(ya?ml|json)$", target):
                at = child(pointer, "discriminator", "mapping", name)
                mapping[name] = self._rehome("schema", target, at, file)

    def _rehome(self, kind: str, reference: Any, at: str, file: str) -> str:
        target_file, target, value = self._find(reference, at, file)
        if target_file == self._entry:
            self._local.append((kind, target, at))
            return reference_to(target)
        key = (kind, target_file, target)
        if key not in self._homes:
            stem = posixpath.splitext(posixpath.basename(target_file))[0]
            name = base = re.sub(r"[^A-Za-z0-9._-]", "_", (keys_of(target) or [stem])[-1]) or "_"
            number = len(self._homes)
            while (home := child("#/components", SECTIONS[kind], name)) in self._taken:
                name, number = f"{base}_{number}", number + 1
            self._taken.add(home)
            self._homes[key] = home
            self._bundle.origins[home] = (self._sources[target_file], target)
            copy = self._hoisted.setdefault(SECTIONS[kind], {})[name] = self._import(value, at)
            self._queue.append((kind, copy, home, target_file))
        return self._homes[key]

    def _find(self, reference: Any, at: str, file: str) -> tuple[str, str, Any]:
        def refuse(cause: str) -> ContractError:
            return self._bundle.error(at, f"$ref {reference!r:.200} {cause}")

        if not isinstance(reference, str):
            raise refuse("is not text; put it in quotes, since # begins a comment")
        if _REMOTE.match(reference):
            raise refuse("is remote, and is never fetched; copy it into the contract's folder")
        path, _, fragment = (unquote(part) for part in reference.partition("#"))
        if path:
            file = posixpath.normpath(posixpath.join(posixpath.dirname(file), path))
            if file.startswith("/") or ".." in re.split(r"[/\\]", file):
                raise refuse("leaves the contract's folder; move the file inside it")
        if fragment and not fragment.startswith("/"):
            raise refuse('is not a JSON pointer; write one such as "#/components/schemas/Name"')
        try:
            root = self._source(file).value
        except LookupError as error:
            raise refuse(f"cannot be read: {error.args[0]}; correct the path") from None
        target = child("#", *keys_of(fragment))
        try:
            return file, target, lookup(root, target)
        except LookupError:
            raise refuse(f"points at nothing; {_suggestion(root, target)}") from None


def _suggestion(root: Any, target: str) -> str:
    try:
        siblings = lookup(root, target.rpartition("/")[0])
    except LookupError:
        siblings = {}
    names = list(siblings) if isinstance(siblings, dict) else []
    near = get_close_matches(keys_of(target)[-1][:100], names, n=1)
    return f'did you mean "{near[0]}"?' if near else "define it, or correct the $ref"
