from dataclasses import dataclass

from flask import request

from app import inputs
from app.errors import Refusal, invalid

MAX_FILE_BYTES = 1024 * 1024
MEDIA_TYPES = ("text/plain", "text/csv", "application/pdf", "image/png")


@dataclass(frozen=True)
class Upload:
    filename: str
    media_type: str
    content: bytes


def read_upload(*other_fields):
    """The part named `file`, from a form that has no parts but it and `other_fields`."""
    file = request.files.get("file")
    if file is None:
        raise invalid("Send multipart/form-data with a file in the part named file")
    inputs.only(request.files, ["file"])
    inputs.only(request.form, other_fields)
    if file.mimetype not in MEDIA_TYPES:
        raise Refusal(400, "unsupported_type", f"Send one of: {', '.join(MEDIA_TYPES)}")
    content = file.read()
    if not content:
        raise invalid("The file is empty")
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(400, "file_too_large", f"A file may have {MAX_FILE_BYTES} bytes at most")
    return Upload(base_name(file.filename), file.mimetype, content)


def base_name(filename):
    """Some browsers send the whole path."""
    return filename.replace("\\", "/").rpartition("/")[2][-200:] or "upload"
