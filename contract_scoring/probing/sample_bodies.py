"""Valid bodies made from a contract, in any media type that can be written."""

from collections.abc import Iterator
from typing import Any

from contract_scoring.contract import Contract, Media
from contract_scoring.judging.bodies import OCTETS, has_fields, is_file, is_scalar
from contract_scoring.judging.call import (
    is_json,
)
from contract_scoring.judging.multipart import MULTIPART
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.files import file_of, media_type_for, with_files
from contract_scoring.probing.samples import sample, written_examples


def sample_bodies(contract: Contract, media_type: str, media: Media) -> Iterator[Any]:
    """Bodies that may be valid, the likeliest first; none where only XML or the like would do."""
    shape = Shape(contract, "request", media.schema)
    written = (*media.examples, *written_examples(shape))[:2]
    if is_json(media_type) or has_fields(media_type) or _is_text(shape, media_type):
        bodies = [_without_read_only(shape, example) for example in written]
        bodies += [sample(shape), sample(shape, full=True)]
        for body in bodies:
            yield with_files(shape, media, ("body",), body) if MULTIPART in media_type else body
        return
    yield from (text.encode(errors="replace") for text in written if isinstance(text, str))
    if not (shape.may_be("object") or shape.may_be("array")):
        yield file_of(shape, [media_type], "").content


def sendable_type(declared: str, shape: Shape) -> str:
    """A media type within the one that the contract gives, which may be a range."""
    if "*" not in declared:
        return declared
    if declared.startswith(("*", "application/")):
        return OCTETS if is_file(shape) else "application/json"
    return MULTIPART if declared.startswith("multipart/") else media_type_for("", [declared])


def _is_text(shape: Shape, media_type: str) -> bool:
    return media_type.startswith("text/plain") and is_scalar(shape) and not is_file(shape)


def _without_read_only(shape: Shape, value: Any) -> Any:
    shape = shape.fitted(value)
    if isinstance(value, list):
        return [_without_read_only(shape.item(index), item) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    fields = ((name, shape.field(name)) for name in value)
    return {n: _without_read_only(f, value[n]) for n, f in fields if not f.get("readOnly")}
