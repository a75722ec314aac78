"""What a contract promises that is not checked."""

from collections.abc import Iterable, Iterator

from contract_scoring.contract.index import Index
from contract_scoring.contract.operations import Operation
from contract_scoring.contract.patterns import patterns_of
from contract_scoring.contract.pointers import Node, child

_Gaps = Iterator[tuple[str, str]]  # each a pointer and a reason
_STYLES = {
    "path": ("simple", "label", "matrix"),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject"),
    "header": ("simple",),
    "cookie": ("form",),
}
_MEDIA_FIELDS = {
    "itemSchema": "the items of a stream are not checked against itemSchema",
    "itemEncoding": "itemEncoding is not checked",
    "prefixEncoding": "prefixEncoding is not checked",
}


def find_gaps(index: Index, schemas: dict[str, Node], operations: Iterable[Operation]) -> _Gaps:
    for pointer, schema in schemas.items():
        for pattern in patterns_of(schema):
            if (reason := index.unusable_patterns.get(pattern)) and id(schema) in index.used:
                keys = ("patternProperties", pattern)
                at = child(pointer, *(("pattern",) if pattern == schema.get("pattern") else keys))
                yield at, f'the pattern "{pattern:.100}" is not checked: {reason}'
    for operation in operations:
        for pointer, reason in _operation_gaps(index, operation):
            yield pointer, f"{operation.key}: {reason}"


def _operation_gaps(index: Index, operation: Operation) -> _Gaps:
    if operation.querystring:
        yield operation.querystring.pointer, "the query string is not checked as a whole"
    schemes = index.document.get("components", {}).get("securitySchemes", {})
    for name in (name for way in operation.security for name in way if name not in schemes):
        if "/" in name:
            yield operation.security_pointer, f'the security scheme at "{name}" is not read'
    responses = operation.responses.values()
    headers = (header for response in responses for header in response.headers.values())
    for one in (*operation.parameters, *headers):
        if one.style not in _STYLES[one.location]:
            yield one.pointer, f'the style {one.style} of "{one.name}" is not understood'
        items = index.resolve(one.schema)
        items = index.resolve(items.get("items")) if isinstance(items, dict) else None
        if isinstance(items, dict) and items.get("type") == "array" and not one.media_type:
            yield one.pointer, f'how the lists inside the list "{one.name}" are sent is not known'
    bodies = [operation.body.content] if operation.body else []
    for content in (*bodies, *(response.content for response in responses)):
        for media in content.values():
            for field, reason in _MEDIA_FIELDS.items():
                if field in media.node:
                    yield child(media.pointer, field), reason
            for name, encoding in media.encoding.items():
                at = child(media.pointer, "encoding", name)
                if encoding.style not in (None, *_STYLES["query"]):
                    yield at, f'the style {encoding.style} of "{name}" is not understood'
                if media.node["encoding"][name].keys() & {"encoding", *_MEDIA_FIELDS}:
                    yield at, f'the encoding of the parts inside "{name}" is not checked'
