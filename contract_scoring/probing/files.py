"""Tiny, well-formed files to upload, of the type that the contract names."""

import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from mimetypes import MimeTypes
from typing import Any

from contract_scoring.contract import Media
from contract_scoring.contract.operations import bare_media_type
from contract_scoring.judging.bodies import OCTETS, file_types, holds_files
from contract_scoring.judging.call import Place, Upload
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.constraints import Option

MAX_FILE_BYTES = 2**17  # past this, a server may hang up on a file that it refuses
# For a field whose contract names no type.
_BY_NAME = {
    r"image|photo|picture|avatar|logo|icon|thumbnail|cover|png": "image/png",
    r"pdf": "application/pdf",
    r"csv": "text/csv",
}


def with_files(shape: Shape, media: Media, place: Place, value: Any) -> Any:
    """A value for this place of a multipart body, with files where its strings mean them."""
    if len(place) == 1 and isinstance(value, dict):
        return {n: with_files(shape, media, (*place, n), inner) for n, inner in value.items()}
    if len(place) == 1 or len(place) > 3:
        return value
    name = str(place[1])
    field = shape.any_field(name)
    if not holds_files(field, media, name):
        return value
    if isinstance(value, list):
        return [with_files(shape, media, (*place, n), item) for n, item in enumerate(value)]
    if not isinstance(value, str):
        return value
    if len(place) == 2:
        return file_of(field, file_types(field, media, name), name)
    file = file_of(field.item(0), file_types(field, media, name), name)
    return replace(file, name=f"{place[2] or ''}{file.name}")


def file_of(shape: Shape, allowed: Sequence[str], field: str) -> Upload:
    likely = next((kind for words, kind in _BY_NAME.items() if re.search(words, field, re.I)), "")
    media_type = _chosen([likely or "text/plain", *_contents()], allowed)
    content = _contents().get(media_type, b"probe\n")
    size = min(max(len(content), shape.get("minLength", 0)), shape.get("maxLength", MAX_FILE_BYTES))
    name = f"probe{_types().guess_extension(media_type) or '.bin'}"
    return sized(Upload(name, media_type, content), min(int(size), MAX_FILE_BYTES))


def file_options(shape: Shape, file: Upload, allowed: Sequence[str]) -> Iterator[Option]:
    """Its size at and past each limit, each type that it may have, and one that it may not."""
    for keyword, outward in (("minLength", -1), ("maxLength", 1)):
        limit = shape.get(keyword)
        if limit is not None and limit + outward > MAX_FILE_BYTES:
            yield "invalid", keyword, []
        elif limit is not None and limit + outward >= 0:
            yield "invalid", keyword, [sized(file, int(limit) + outward)]
            yield "valid", f"at {keyword}", [sized(file, int(limit))]
    if allowed:
        yield "invalid", "media-type", [other] if (other := foreign_file(allowed)) else []
    for pattern in allowed:
        if not fnmatchcase(bare_media_type(file.media_type), pattern):
            yield "valid", f"of type {pattern}", [file_of(shape, [pattern], "")]


def sized(file: Upload, size: int) -> Upload:
    """Cut short, or padded with blank lines, which most formats allow at their end."""
    return replace(file, content=file.content[:size].ljust(size, b"\n"))


def media_type_for(filename: str, allowed: Sequence[str]) -> str:
    """The type that the name suggests, or else one that is allowed."""
    return _chosen([_types().guess_type(filename)[0] or OCTETS, *_contents()], allowed)


def foreign_file(allowed: Sequence[str]) -> Upload | None:
    """One of a type that is not allowed, by its label, its name and its content alike."""
    for media_type, content in _contents().items():
        if not any(fnmatchcase(media_type, pattern) for pattern in allowed):
            is_text = media_type.startswith("text/")
            if not (is_text and any(pattern.startswith("text/") for pattern in allowed)):
                return Upload(f"probe{_types().guess_extension(media_type)}", media_type, content)
    return None


def _chosen(preferred: Sequence[str], allowed: Sequence[str]) -> str:
    patterns = [bare_media_type(pattern) for pattern in allowed] or ["*"]
    known = (*preferred, *(p for p in patterns if "*" not in p), *_types().types_map[1].values())
    return next((kind for kind in known if any(fnmatchcase(kind, p) for p in patterns)), OCTETS)


@cache
def _types() -> MimeTypes:
    """Python's own table, without the machine's."""
    return MimeTypes()


@cache
def _contents() -> dict[str, bytes]:
    return {
        "text/plain": b"probe\n",
        "image/png": _png(),
        "application/pdf": _pdf(),
        "text/csv": b"id,name\n1,probe\n",
        "application/json": b"{}\n",
        "application/xml": b"<probe/>\n",
        "image/jpeg": _jpeg(),
        "image/gif": b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;",
        "image/svg+xml": b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>\n',
        "application/zip": b"PK\5\6" + bytes(18),
    }


def _png() -> bytes:
    """One black pixel."""
    header = struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(b"\0\0", 0), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _jpeg() -> bytes:
    """One grey pixel. Each Huffman table has a single code, for zero."""
    table = b"\1" + bytes(16)
    segments = (
        (0xE0, b"JFIF\0\1\1\0\0\1\0\1\0\0"),
        (0xDB, b"\0" + b"\1" * 64),
        (0xC0, b"\x08\0\1\0\1\1\1\x11\0"),
        (0xC4, b"\0" + table + b"\x10" + table),
        (0xDA, b"\1\1\0\0\x3f\0"),
    )
    body = b"".join(struct.pack(">BBH", 255, mark, len(data) + 2) + data for mark, data in segments)
    return b"\xff\xd8" + body + b"\x3f\xff\xd9"


def _pdf() -> bytes:
    """One empty page."""
    objects = (
        "/Type/Catalog/Pages 2 0 R",
        "/Type/Pages/Kids[3 0 R]/Count 1",
        "/Type/Page/Parent 2 0 R/MediaBox[0 0 72 72]/Resources<<>>",
    )
    text, index = "%PDF-1.4\n", "xref\n0 4\n0000000000 65535 f \n"
    for number, entries in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n<<{entries}>>\nendobj\n"
    return f"{text}{index}trailer\n<</Size 4/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n".encode()
