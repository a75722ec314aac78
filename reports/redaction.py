"""Takes keys and home paths out of the files of a result folder."""

import base64
import json
import re
from collections.abc import Iterable, Mapping

_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)(_|$)", re.IGNORECASE)
_SHORTEST_SECRET = 8  # shorter values, such as a local server's "none", are ordinary words
_MARK = "[redacted]"
# For what this machine does not know: a key since changed, or another machine's home.
_LIKELY = (
    (re.compile(r"\b(AIza[\w-]{35}|sk-[\w-]{32,}|(hf|gsk|gh[pousr])_[A-Za-z0-9]{30,})"), _MARK),
    (re.compile(r"(?<=://)[^/\s:@]+:[^/\s]+(?=@)"), _MARK),
    (re.compile(r"(?<![\w.-])/(home|Users)/[A-Za-z][\w.-]*(?=/)"), "~"),
)


def secrets_in(environment: Mapping[str, str]) -> set[str]:
    values = (value.strip() for name, value in environment.items() if _SECRET_NAME.search(name))
    return {value for value in values if len(value) >= _SHORTEST_SECRET}


class Redactor:
    def __init__(self, secrets: Iterable[str], home: str) -> None:
        longest_first = sorted(secrets, key=len, reverse=True)
        self._known = [(re.compile(re.escape(secret)), _MARK) for secret in longest_first]
        if home := home.rstrip("/"):
            self._known.append((re.compile(rf"(?<![\w.-]){re.escape(home)}(?![\w-])"), "~"))

    def finds_known(self, content: bytes) -> bool:
        """Whether it holds one of the given secrets or the home path, not merely their like."""
        text = content.decode(errors="replace")
        return any(pattern.search(text) for pattern, _ in self._known)

    def text(self, text: str) -> str:
        for pattern, mark in (*self._known, *_LIKELY):
            text = pattern.sub(mark, text)
        return text

    def file(self, name: str, content: bytes) -> bytes:
        """The same bytes where there is nothing to take out."""
        if name.endswith(".jsonl"):
            return b"\n".join(map(self._json, content.split(b"\n")))
        return self._json(content) if name.endswith(".json") else self._bytes(content)

    def _bytes(self, content: bytes) -> bytes:
        return self.text(content.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    def _json(self, content: bytes) -> bytes:
        # Decoded first, since JSON's escapes would hide a match.
        try:
            value = json.loads(content)
            clean = self._value(value)
        except (ValueError, RecursionError):
            return self._bytes(content)
        return content if clean == value else json.dumps(clean).encode()

    def _value(self, value: object, key: str = "") -> object:
        if isinstance(value, dict):
            return {self.text(name): self._value(part, name) for name, part in value.items()}
        if isinstance(value, list):
            return [self._value(part) for part in value]
        if not isinstance(value, str):
            return value
        return self._body(value) if key == "body" else self.text(value)

    def _body(self, value: str) -> str:
        """An exchange keeps its bodies in base64."""
        try:
            body = base64.b64decode(value, validate=True)
        except ValueError:
            return self.text(value)
        clean = self._bytes(body)
        return self.text(value) if clean == body else base64.b64encode(clean).decode()
