"""A local model server that speaks every built-in provider's protocol on one port.

    with ModelServer(lambda system, user, seed, model: "reply text") as server:
        server.script("minute", "reset")           # the next two generation calls fail
        load_provider(server.settings("gemini"))   # in this process, with `server.env` set
        subprocess.run(..., env=os.environ | server.env)   # or `--models gemini:test-model`
        server.calls                               # every generation call, in order of arrival

`answer` returns text, a `Reply` (for a finish reason or reasoning) or a `Raw` response.
`fault(call)` is asked once the script is used up, and returns None, a `Raw` or one of these names:

    minute, daily, zero, billing, bare-429     the kinds of 429
    500, 503, error-in-200, html, too-large    other errors
    echo-key, echo-key-500                     errors that quote the key
    reset, cut, hang, drip, drip-headers       the connection misbehaves
"""

import json
import re
import socket
import struct
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from providers.protocol import ModelSettings, Reply
from tests.model_faults import Raw, error, fault_response

PROTOCOLS = ("ollama", "gemini", "openai", "anthropic")
_PROTOCOL_AT = {
    "/api/chat": "ollama",
    "/v1/chat/completions": "openai",
    "/v1/responses": "responses",
    "/v1/messages": "anthropic",
}
KEY = "test-key-5f2c9a7e41b8d603"
MODEL = "test-model"
# Faults after which the same call should simply be made again.
PASSING_FAULTS = ("minute", "bare-429", "500", "503", "error-in-200", "html", "reset", "cut")


@dataclass
class Call:
    protocol: str
    model: str
    system: str
    user: str
    seed: int | None
    body: dict
    key: str
    said: tuple = ()  # the user's and the model's messages, in turn; `user` is the last
    url: str = ""
    number: int = 0
    fault: object = None  # None where the call was answered
    at: float = field(default_factory=time.monotonic)


class ModelServer:
    """Every argument is an attribute, and may be changed while the server runs."""

    def __init__(
        self,
        answer=lambda system, user, seed, model: "ok",
        *,
        fault=lambda call: None,
        delay=0.0,  # seconds before each generation response
        retry_after=0.05,  # what a per-minute limit asks for
        models=(MODEL,),  # the names that exist
        context_size=131072,
        version="v1",
    ):
        self.answer, self.fault, self.delay, self.retry_after = answer, fault, delay, retry_after
        self.models, self.context_size, self.version = models, context_size, version
        self.calls = []
        self.lookups = []  # the paths of requests that generate nothing
        self.lookup_response = None  # a Raw to give them all instead
        self.most_at_once = 0
        self.closing = threading.Event()
        self._running = 0
        self._script = deque()
        self._lock = threading.Lock()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def env(self):
        """Points every provider here, overriding any real key or host."""
        keys = ("OLLAMA_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY", "OPENAI_API_KEY")
        keys += ("ANTHROPIC_API_KEY", "AZURE_OPENAI_API_KEY")
        return dict.fromkeys(keys, KEY) | {
            "ANTHROPIC_BASE_URL": self.url,
            "AZURE_OPENAI_ENDPOINT": self.url,
            "OLLAMA_HOST": self.url,
            "GOOGLE_GEMINI_BASE_URL": self.url,
            "OPENAI_BASE_URL": f"{self.url}/v1",
        }

    def settings(self, protocol, name=MODEL, **more):
        url = f"{self.url}/v1" if protocol == "openai" else self.url
        return ModelSettings(**{"model": f"{protocol}:{name}", "base_url": url, **more})

    def script(self, *faults):
        """Queue a fault (or None, for an answer) for each of the next generation calls."""
        self._script.extend(faults)

    @property
    def answered(self):
        return [call for call in self.calls if call.fault is None]

    def generate(self, call):
        with self._lock:
            call.number = len(self.calls)
            call.fault = self._script.popleft() if self._script else self.fault(call)
            self.calls.append(call)
            self._running += 1
            self.most_at_once = max(self.most_at_once, self._running)
        try:
            self.closing.wait(self.delay)
            if call.fault in ("reset", "cut", "hang", "drip", "drip-headers"):
                return call.fault
            if isinstance(call.fault, str):
                return fault_response(call.fault, call.protocol, call.key, self.retry_after)
            if call.fault:
                return call.fault
            if call.model not in self.models:
                return _no_model(call.protocol, call.model)
            reply = self.answer(call.system, call.user, call.seed, call.model)
            if isinstance(reply, Raw):
                return reply
            return _success(call, Reply(reply) if isinstance(reply, str) else reply, self.version)
        finally:
            with self._lock:
                self._running -= 1

    def look_up(self, path, body, anthropic=False):
        self.lookups.append(path)
        if self.lookup_response:
            return self.lookup_response
        size, name = self.context_size, body.get("model") or path.partition("/models/")[2]
        if path == "/v1/models":
            return Raw(200, {"data": [{"id": id, "max_model_len": size} for id in self.models]})
        if path == "/api/tags":
            tagged = [name if ":" in name else f"{name}:latest" for name in self.models]
            return Raw(200, {"models": [{"model": tag, "digest": self.version} for tag in tagged]})
        protocol = "ollama" if path == "/api/show" else "gemini"
        if anthropic:
            protocol = "anthropic"
        if name not in self.models or (path != "/api/show" and "/models/" not in path):
            return _no_model(protocol, name)
        if anthropic:
            return Raw(200, {"id": self.version, "max_input_tokens": size, "max_tokens": 64000})
        if path == "/api/show":
            info = {"general.architecture": "llama", "llama.context_length": size}
            return Raw(200, {"model_info": info, "capabilities": ["completion"]})
        return Raw(200, {"name": name, "version": self.version, "inputTokenLimit": size})


def _no_model(protocol, name):
    return error(protocol, 404, f"model '{name}' not found")


def _success(call, reply, version):
    spent_in = reply.input_tokens or len(call.system + call.user) // 4
    spent_out = reply.output_tokens or len(reply.text + reply.reasoning) // 4
    if call.protocol == "ollama":
        message = {"role": "assistant", "content": reply.text, "thinking": reply.reasoning}
        counts = {"prompt_eval_count": spent_in, "eval_count": spent_out}
        return Raw(200, {"message": message, "done": True, "done_reason": reply.finish, **counts})
    if call.protocol == "openai":
        message = {"role": "assistant", "content": reply.text, "reasoning": reply.reasoning}
        finish = "content_filter" if reply.finish == "blocked" else reply.finish
        usage = {"prompt_tokens": spent_in, "completion_tokens": spent_out}
        choice = {"message": message, "finish_reason": finish}
        return Raw(200, {"model": version, "choices": [choice], "usage": usage})
    usage = {"input_tokens": spent_in, "output_tokens": spent_out}
    if call.protocol == "anthropic":
        blocks = [
            {"type": "thinking", "thinking": reply.reasoning},
            {"type": "text", "text": reply.text},
        ]
        reason = {"stop": "end_turn", "length": "max_tokens", "blocked": "refusal"}[reply.finish]
        return Raw(
            200, {"model": version, "content": blocks, "stop_reason": reason, "usage": usage}
        )
    if call.protocol == "responses":
        output = [
            {"type": "reasoning", "summary": [{"type": "summary_text", "text": reply.reasoning}]},
            {"type": "message", "content": [{"type": "output_text", "text": reply.text}]},
        ]
        reason = {"length": "max_output_tokens", "blocked": "content_filter"}.get(reply.finish)
        ending = {"status": "incomplete" if reason else "completed", "error": None}
        ending["incomplete_details"] = reason and {"reason": reason}
        return Raw(200, {"model": version, "output": output, "usage": usage, **ending})
    thoughts = [{"text": reply.reasoning, "thought": True}] if reply.reasoning else []
    candidate = {
        "content": {"role": "model", "parts": [*thoughts, {"text": reply.text}]},
        "finishReason": {"stop": "STOP", "length": "MAX_TOKENS", "blocked": "SAFETY"}[reply.finish],
    }
    usage = {"promptTokenCount": spent_in, "candidatesTokenCount": spent_out}
    return Raw(200, {"candidates": [candidate], "usageMetadata": usage, "modelVersion": version})


def _text(content):
    return (
        content if isinstance(content, str) else "".join(p.get("text", "") for p in content or ())
    )


def _read_call(path, body, key):
    if path.endswith(":generateContent"):
        model = path.partition("/models/")[2].removesuffix(":generateContent")
        system = _text(body.get("systemInstruction", {}).get("parts"))
        said = tuple(_text(content["parts"]) for content in body["contents"])
        seed = body["generationConfig"].get("seed")
        return Call("gemini", model, system, said[-1], seed, body, key, said)
    protocol = _PROTOCOL_AT.get(re.sub(r"^/openai(/v1|/deployments/[^/]+)?", "/v1", path))
    if protocol is None:
        return None
    messages = body.get("messages") or body["input"]
    system = [one["content"] for one in messages if one["role"] == "system"]
    system = _text(body.get("system") or body.get("instructions") or next(iter(system), ""))
    said = tuple(_text(one.get("content")) for one in messages if one["role"] != "system")
    seed = body.get("options", body).get("seed")
    return Call(protocol, body["model"], system, said[-1], seed, body, key, said)


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        owner = self.server.owner
        length = int(self.headers.get("Content-Length") or 0)
        with suppress(ConnectionError):  # clients time out and get killed
            content = self.rfile.read(length)
            if len(content) < length:
                return
            path, body = unquote(urlsplit(self.path).path), json.loads(content or "{}")
            bearer = self.headers.get("Authorization", "").removeprefix("Bearer ")
            if (
                path.startswith(("/v1/", "/openai/"))
                and path.endswith(("/chat/completions", "/responses"))
                and not body.keys() & {"messages", "input"}
            ):
                self._send(error("openai", 400, "messages is required"))
                return
            keys = map(self.headers.get, ("x-goog-api-key", "x-api-key", "api-key"))
            if call := _read_call(path, body, next(filter(None, keys), bearer)):
                call.url = self.path
            anthropic = "anthropic-version" in self.headers
            response = owner.generate(call) if call else owner.look_up(path, body, anthropic)
            if isinstance(response, Raw):
                self._send(response)
            else:
                self._misbehave(response, owner.closing)

    do_GET = do_POST

    def _send(self, response):
        self.send_response(response.status)
        content = response.content
        own = {"Content-Type": "application/json", "Content-Length": str(len(content))}
        for name, value in (own | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def _misbehave(self, how, closing):
        head = b"HTTP/1.1 200 OK\r\nContent-Length: 1000000\r\n"
        if how == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            socket.close(self.connection.detach())
        elif how == "cut":
            self.wfile.write(head + b'\r\n{"mess')
        elif how == "hang":
            closing.wait()
        else:
            self.wfile.write(head + (b"\r\n" if how == "drip" else b"X-Slow: "))
            while not closing.wait(0.02):
                self.wfile.write(b" ")

    def log_message(self, *_):
        pass
