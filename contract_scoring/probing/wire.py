"""How the values of one request are spelt: as text, as JSON or as files."""

from dataclasses import dataclass
from typing import Any

from contract_scoring.contract import Contract
from contract_scoring.contract.operations import bare_media_type
from contract_scoring.judging.bodies import field_style, file_types, has_fields
from contract_scoring.judging.call import Call, Place, place_of
from contract_scoring.judging.multipart import MULTIPART
from contract_scoring.judging.shape import Shape
from contract_scoring.judging.styles import JSON_STYLE, style_of
from contract_scoring.probing.files import with_files


@dataclass(frozen=True)
class Wire:
    contract: Contract
    call: Call

    @property
    def body(self) -> Shape:
        media = self.call.media
        return Shape(self.contract, "request", media.schema if media else True)

    def is_json_text(self, place: Place, value: Any) -> bool:
        """Whether a parameter or a form's field is sent as one JSON text."""
        if place[0] != "body":
            parameters = self.call.operation.parameters
            return any(place_of(p) == place and style_of(p) == JSON_STYLE for p in parameters)
        if len(place) == 1 or not has_fields(self.call.media_type):
            return False
        style = field_style(self.call.media, str(place[1]))
        is_packed = self.call.packing.get(str(place[1]), style == JSON_STYLE)
        return is_packed or (style in (None, JSON_STYLE) and isinstance(value, dict))

    def with_files(self, place: Place, value: Any) -> Any:
        media = self.call.media
        if media and place[0] == "body" and bare_media_type(self.call.media_type) == MULTIPART:
            return with_files(self.body, media, place, value)
        return value

    def file_types(self, place: Place) -> list[str]:
        """Those that a multipart body's file may have; empty where it may have any."""
        if len(place) == 1 or self.call.media is None:
            return []
        return file_types(self.body.any_field(str(place[1])), self.call.media, str(place[1]))
