"""OpenAI's chat completions over HTTP, from the server's side, as an agent's endpoint speaks it."""

import io
import json
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from http.client import HTTPException, parse_headers
from typing import Any

from journal.records import digest

Json = Mapping[str, Any]


class Refusal(Exception):
    def __init__(self, status: int, message: str, code: str = "invalid_request") -> None:
        super().__init__(message)
        error = {"message": message, "type": "invalid_request_error", "code": code}
        self.response = http_response(status, json.dumps({"error": error}))


def http_response(status: int, body: str, media_type: str = "application/json") -> bytes:
    content = body.encode()
    head = (
        f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nContent-Type: {media_type}\r\n"
        f"Content-Length: {len(content)}\r\nConnection: close\r\n\r\n"
    )
    return head.encode() + content


def read_request(raw: bytes, token: str) -> Json | None:
    """The body of a call, or None where it asks for the list of models. Raises `Refusal`."""
    stream = io.BytesIO(raw)
    method, _, rest = stream.readline().decode(errors="replace").partition(" ")
    path = rest.partition(" ")[0].partition("?")[0]
    try:
        headers = parse_headers(stream)
    except HTTPException:
        raise Refusal(400, "the request's headers cannot be read") from None
    if (method, path) == ("GET", "/v1/models"):
        return None
    if (method, path) != ("POST", "/v1/chat/completions"):
        raise Refusal(404, f"only POST /v1/chat/completions is served, not {method} {path[:80]}")
    if headers.get("Authorization") != f"Bearer {token}":
        raise Refusal(401, "send $OPENAI_API_KEY as the key")
    try:
        body = json.load(stream)
        messages = body["messages"]
        if isinstance(messages, list) and all(isinstance(m["role"], str) for m in messages):
            return dict(body)
    except (ValueError, RecursionError, LookupError, TypeError):
        pass
    raise Refusal(400, "send JSON with `messages`, of at most 32 MB and with a Content-Length")


def model_list(name: str) -> bytes:
    entry = {"id": name, "object": "model", "created": 0, "owned_by": "provider"}
    return http_response(200, json.dumps({"object": "list", "data": [entry]}))


def completion(request: Json, answer: str) -> bytes:
    """The provider's answer, as one event of a stream if the agent asked for that."""
    if not request.get("stream"):
        return http_response(200, answer)
    whole = json.loads(answer)
    for index, choice in enumerate(whole["choices"]):
        choice.setdefault("index", index)
        choice["delta"] = choice.pop("message", {})
        for number, call in enumerate(choice["delta"].get("tool_calls") or ()):
            call["index"] = number
    event = json.dumps(whole | {"object": "chat.completion.chunk"})
    return http_response(200, f"data: {event}\n\ndata: [DONE]\n\n", "text/event-stream")


def position(request: Json) -> str:
    """Names a point in a conversation. What commands printed is left out, as it holds times."""
    said = [m if m["role"] == "assistant" else m["role"] for m in request["messages"]]
    return digest(json.dumps([said, request.get("tools")], sort_keys=True))


def new_text(request: Json) -> tuple[str, str]:
    """The system prompt and the messages that follow the model's last, so that none repeats."""
    messages = request["messages"]
    last = max((n for n, m in enumerate(messages) if m["role"] == "assistant"), default=-1)
    system = ("system", "developer")
    return (
        _text(m for m in messages[last + 1 :] if m["role"] in system),
        _text(m for m in messages[last + 1 :] if m["role"] not in system),
    )


def answer_text(answer: str) -> str:
    """What the model said, with its tool calls."""
    return _text([json.loads(answer)["choices"][0]["message"]])


def _text(messages: Iterable[Json]) -> str:
    parts = (m.get(field) for m in messages for field in ("content", "tool_calls"))
    texts = (p if isinstance(p, str) else json.dumps(p, ensure_ascii=False) for p in parts if p)
    return "\n\n".join(texts).encode(errors="replace").decode()
