"""Upgrades a Swagger 2.0 document to OpenAPI 3.0, keeping the origin of every part."""

from typing import Any

from contract_scoring.contract.bundled import BundledDocument
from contract_scoring.contract.dialect import ASSERTIONS
from contract_scoring.contract.grammar import METHODS, subtype_references
from contract_scoring.contract.index import CircularReference, Index
from contract_scoring.contract.limits import MAX_VALUES
from contract_scoring.contract.operations import MULTIPART, URLENCODED, bare_media_type
from contract_scoring.contract.pointers import Node, child, reference_to
from contract_scoring.contract.swagger_grammar import (
    COLLECTION_FORMATS,
    media_types,
    respell_schema,
)

_SCHEMA_FIELDS = (ASSERTIONS - {"required"}) | {"default", "x-nullable"}
_ROOT_FIELDS = {"swagger", "host", "basePath", "schemes", "consumes", "produces"}
_SECTIONS = {"definitions", "parameters", "responses", "securityDefinitions"}
_FLOWS = {"application": "clientCredentials", "accessCode": "authorizationCode"}
_AUTHORIZATION = "Authorization"
_JSON = "application/json"


def upgrade(swagger: BundledDocument) -> BundledDocument:
    try:
        return _Upgrade(swagger).run()
    except CircularReference as error:
        raise swagger.error(
            error.args[0], "this $ref leads back to itself; point it at a definition"
        ) from None


def _without(node: Node, *names: str) -> Node:
    return {name: value for name, value in node.items() if name not in names}


class _Upgrade:
    """Shared parameters and responses are written out, since each operation has its media types."""

    def __init__(self, swagger: BundledDocument) -> None:
        self._swagger, self._root = swagger, swagger.document
        self._index = Index(self._root)
        self._made: list[Any] = []  # holding them keeps their ids unique
        self._result = BundledDocument({}, {}, {})
        self._homes: dict[int, str] = {}  # an old node -> where its first copy is
        self._schemas = {id(schema) for schema in swagger.schemas.values()}
        self._references: list[tuple[Node, str]] = []
        self._implied_schemes: Node = {}
        self._values = 0

    def run(self) -> BundledDocument:
        document = self._result.document
        document.update(self._copy(self._document(), "#"))
        schemas = document["components"]["schemas"]
        while self._references:
            holder, key = self._references.pop()
            target = self._index.target(holder[key])
            if id(target) not in self._homes:  # it lay in a part that has no place any more
                name = f"Shared{len(schemas)}"
                while name in schemas:
                    name += "_"
                self._homes[id(target)] = child("#/components/schemas", name)
                schemas[name] = self._copy(target, self._homes[id(target)])
            holder[key] = reference_to(self._homes[id(target)])
        return self._result

    def _copy(self, value: Any, pointer: str) -> Any:
        self._values += 1
        if self._values > MAX_VALUES:
            raise self._swagger.error(
                "#", f"references expand to more than {MAX_VALUES:,} values; split the contract"
            )
        if not isinstance(value, dict | list):
            return value
        if old := self._index.place_of(value):
            self._result.origins[pointer] = self._swagger.origin(old)
        if isinstance(value, list):
            return [self._copy(inner, child(pointer, n)) for n, inner in enumerate(value)]
        copy = {key: self._copy(inner, child(pointer, key)) for key, inner in value.items()}
        if id(value) in self._schemas:
            self._homes.setdefault(id(value), pointer)
            self._references += [(copy, "$ref")] if "$ref" in copy else []
            self._references += [(at, keys[-1]) for at, keys in subtype_references(copy)]
        return copy

    def _from(self, old: Any, new: Any, *keys: str) -> Any:
        self._made.append(new)
        self._index.place(new, child(self._index.pointer_of(old), *keys))
        return new

    def _document(self) -> Node:
        root = self._root
        components = root.get("components", {})
        schemes = {
            name: self._scheme(self._index.resolve(scheme))
            for name, scheme in root.get("securityDefinitions", {}).items()
        }
        # A schema from another file gives way to a definition of the same name, and gets a new one.
        schemas = components.get("schemas", {}) | root.get("definitions", {})
        base_path = "/" + str(root.get("basePath") or "").lstrip("/")
        paths = {
            path: self._path_item(item) if path.startswith("/") else item
            for path, item in root.get("paths", {}).items()
        }
        document = {
            "openapi": "3.0.3",
            "servers": self._from(root, [{"url": base_path}], "basePath"),
            **_without(root, *_ROOT_FIELDS, *_SECTIONS, "paths", "components"),
            "components": _without(components, "parameters", "responses")
            | {
                "schemas": self._from(root, schemas, "definitions"),
                "securitySchemes": self._implied_schemes
                | components.get("securitySchemes", {})
                | schemes,
            },
            "paths": paths,
        }
        self._from(root, document)
        return document

    def _scheme(self, old: Node) -> Any:
        new = _without(old, "flow", "authorizationUrl", "tokenUrl", "scopes")
        if old["type"] == "basic":
            new |= {"type": "http", "scheme": "basic"}
        elif "flow" in old:
            flow = {name: old[name] for name in ("authorizationUrl", "tokenUrl") if name in old}
            name = str(old["flow"])
            new["flows"] = {_FLOWS.get(name, name): flow | {"scopes": old.get("scopes") or {}}}
        return self._from(old, new)

    def _path_item(self, item: Node) -> Any:
        return self._from(
            item,
            {
                name: self._operation(item, value) if name in METHODS else value
                for name, value in _without(item, "parameters").items()
            },
        )

    def _operation(self, item: Node, old: Node) -> Any:
        written = map(self._index.resolve, item.get("parameters", []) + old.get("parameters", []))
        parameters = {(one["in"], one["name"]): one for one in written}.values()
        consumes, produces = (
            media_types(old if field in old else self._root, field)
            for field in ("consumes", "produces")
        )
        new = _without(old, "parameters", "consumes", "produces", "schemes")
        if plain := [self._value(p) for p in parameters if p["in"] not in ("body", "formData")]:
            new["parameters"] = plain
        if bodies := [one for one in parameters if one["in"] == "body"]:
            new["requestBody"] = self._body(bodies[-1], consumes)
        if fields := [one for one in parameters if one["in"] == "formData"]:
            form = self._form(fields, consumes)
            form["content"] = new.get("requestBody", {}).get("content", {}) | form["content"]
            new["requestBody"] = form
        secured = old.get("security", self._root.get("security"))
        for one in () if secured else filter(_is_credential, parameters):
            scheme = {"type": "apiKey", "in": "header", "name": _AUTHORIZATION}
            self._implied_schemes[_AUTHORIZATION] = self._from(one, scheme)
            new["security"] = self._from(one, [{_AUTHORIZATION: []}])
        if "responses" in old:
            new["responses"] = {
                status: one if status.startswith("x-") else self._response(one, produces)
                for status, one in old["responses"].items()
            }
        return self._from(old, new)

    def _schema(self, old: Node) -> Any:
        """Of a parameter or a header, which holds the keywords itself unless it is a body."""
        if "schema" in old:
            return old["schema"]
        schema = {name: value for name, value in old.items() if name in _SCHEMA_FIELDS}
        respell_schema(schema)
        return self._from(old, schema)

    def _value(self, old: Node) -> Any:
        new = _without(old, *_SCHEMA_FIELDS, "collectionFormat", "x-example")
        if "content" not in old:
            new["schema"] = self._schema(old)
        if "x-example" in old:
            new["example"] = old["x-example"]
        return self._from(old, new | _style(old))

    def _body(self, old: Node, consumes: list[str]) -> Any:
        schema = self._schema(old)
        content = {one: {"schema": schema} for one in consumes or [_JSON]}
        return self._from(old, {"required": old.get("required", False), "content": content})

    def _form(self, fields: list[Node], consumes: list[str]) -> Any:
        uploads = any(one.get("type") == "file" for one in fields)
        fitting = (MULTIPART,) if uploads else (URLENCODED, MULTIPART)
        types = [one for one in consumes if bare_media_type(one) in fitting] or fitting[:1]
        schema = {"type": "object", "properties": {f["name"]: self._schema(f) for f in fields}}
        if required := [one for one in fields if one.get("required")]:
            names = [one["name"] for one in required]
            schema["required"] = self._from(required[0], names, "required")
        media: Node = {"schema": schema}
        if encoding := {one["name"]: _style(one) for one in fields if _style(one)}:
            media["encoding"] = encoding
        body = {"required": bool(required), "content": dict.fromkeys(types, media)}
        return self._from(fields[0], body)

    def _response(self, written: Node, produces: list[str]) -> Any:
        old = self._index.resolve(written)
        new = {"description": ""} | _without(old, "schema", "examples")
        if "headers" in old:
            new["headers"] = {
                name: self._value(self._index.resolve(header))
                for name, header in old["headers"].items()
            }
        examples = old["examples"] if isinstance(old.get("examples"), dict) else {}
        if "schema" in old or (produces and examples):
            new["content"] = self._from(
                old, self._content(old.get("schema", {}), produces, examples), "schema"
            )
        return self._from(old, new)

    def _content(self, schema: Any, produces: list[str], examples: Node) -> Node:
        target = self._index.resolve(schema)
        keywords = target if isinstance(target, dict) else {}
        content: Node = {}
        for one in produces or ["*/*" if keywords.get("type") == "string" else _JSON]:
            # A file that happens to be JSON is not a JSON string.
            opaque = keywords.get("format") == "binary" and ("json" in one or "*" in one)
            content[one] = {} if opaque else {"schema": schema}
            if one in examples:
                content[one]["example"] = examples[one]
        return content


def _is_credential(parameter: Node) -> bool:
    """OpenAPI 3 ignores a header parameter of this name, and wants a security scheme."""
    named = parameter["in"] == "header" and parameter["name"].title() == _AUTHORIZATION
    return named and bool(parameter.get("required"))


def _style(old: Node) -> Node:
    if old.get("type") != "array":
        return {}
    style, explode = COLLECTION_FORMATS[old.get("collectionFormat", "csv")]
    if style == "form" and old.get("in", "header") in ("path", "header"):
        return {}
    return {"style": style, "explode": explode}
