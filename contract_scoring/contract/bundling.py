"""Checks a contract's files and joins them into one document with only local references."""

import posixpath
import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any
from urllib.parse import unquote

from contract_scoring.contract.addresses import file_named
from contract_scoring.contract.bundled import BundledDocument
from contract_scoring.contract.grammar import PARTS, SECTIONS, Shape, flaws, subtype_references
from contract_scoring.contract.limits import MAX_BYTES, MAX_CHAIN, MAX_DEPTH, MAX_FILES, MAX_VALUES
from contract_scoring.contract.pointers import Node, child, keys_of, lookup, reference_to
from contract_scoring.contract.reading import Source, measure, read_source
from contract_scoring.contract.swagger import upgrade
from contract_scoring.contract.swagger_grammar import SWAGGER_PARTS, respell_schema, swagger_flaws
from contract_scoring.errors import ContractError

# From a URL, or a path from the contract's folder, to the file's name in messages and its content.
# LookupError gives the cause and the remedy.
Reader = Callable[[str], tuple[str, bytes]]


def bundle(read: Reader, entry: str) -> BundledDocument:
    name, content = read(entry)
    _check_size(name, len(content), 1)
    root = read_source(name, content)
    _check_version(root)
    origins = {"#": (root, "#")}
    if "openapi" not in root.value:
        upgraded = upgrade(_Bundler(read, entry, root, origins, swagger=True).run())
        root, origins = replace(root, value=upgraded.document), upgraded.origins
    bundled = _Bundler(read, entry, root, origins, swagger=False).run()
    version = str(bundled.document["openapi"])
    bundled.document["openapi"] = version if version.count(".") > 1 else version + ".0"
    return bundled


def _check_size(name: str, size: int, files: int) -> None:
    if size > MAX_BYTES or files > MAX_FILES:
        raise ContractError(
            f"{name}: the contract exceeds {MAX_BYTES >> 20} MiB or {MAX_FILES:,} files; "
            "split it by service"
        )


def _copy(value: Any) -> Any:
    """Unlike deepcopy this parts aliased values, so that each node has one pointer."""
    if isinstance(value, dict):
        return {key: _copy(inner) for key, inner in value.items()}
    return [_copy(inner) for inner in value] if isinstance(value, list) else value


def _check_version(source: Source) -> None:
    root = source.value
    if not isinstance(root, dict) or not root.keys() & {"openapi", "swagger"}:
        cause = "the file is empty" if root is None else 'there is no "openapi" key'
        raise source.error("#", f'not an OpenAPI contract: {cause}; begin with "openapi: 3.1.0"')
    key, versions = ("openapi", r"3\.[012]") if "openapi" in root else ("swagger", "2")
    if not re.fullmatch(versions + r"(\..*)?", str(root[key])):
        raise source.error(
            child("#", key),
            f"OpenAPI {root[key]!s:.40} is not read; use openapi: 3.0.x to 3.2.x, or swagger: 2.0",
        )
    if not root.keys() & {"paths", "webhooks", "components"}:
        raise source.error("#", 'there is no "paths" key; list the operations under it')


class _Bundler:
    def __init__(
        self,
        read: Reader,
        entry: str,
        root: Source,
        origins: dict[str, tuple[Source, str]],
        swagger: bool,
    ) -> None:
        self._read, self._entry, self._swagger = read, entry, swagger
        self._parts, self._flaws = (SWAGGER_PARTS, swagger_flaws) if swagger else (PARTS, flaws)
        self._sources = {entry: root}
        self._bytes, self._values = len(root.text), 0
        self._count(root)
        self._own_url = str(root.value.get("$self", ""))
        self._bundle = BundledDocument(_copy(root.value), origins, {})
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
            name, content = self._read(file)
            self._bytes += len(content)
            _check_size(name, self._bytes, len(self._sources) + 1)
            self._sources[file] = read_source(name, content)
            self._count(self._sources[file])
        return self._sources[file]

    def _count(self, source: Source) -> None:
        self._values += source.size
        if self._values > MAX_VALUES:
            raise ContractError(
                f"{source.name}: more than {MAX_VALUES:,} values; split the contract"
            )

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
        if kind == "schema" and self._swagger:
            respell_schema(node)
        for name, message in self._flaws(kind, node):
            raise self._bundle.error(pointer if name is None else child(pointer, name), message)
        if kind == "schema":
            self._bundle.schemas[pointer] = node
            self._follow_mapping(node, pointer, file)
        parts = self._parts.get(kind, {})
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
        for holder, keys in subtype_references(schema):
            at = child(pointer, *keys)
            holder[keys[-1]] = self._rehome("schema", holder[keys[-1]], at, file)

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
        address, _, fragment = reference.partition("#")
        fragment = unquote(fragment)
        if fragment and not fragment.startswith("/"):
            raise refuse('is not a JSON pointer; write one such as "#/components/schemas/Name"')
        try:
            file = file_named(address, file, self._entry, self._own_url)
            root = self._source(file).value
        except LookupError as error:
            raise refuse(error.args[0]) from None
        except ValueError:
            raise refuse("is not a valid URL; correct it") from None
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
