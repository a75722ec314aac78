"""The ASGI application: routing, access control, validation and rendering."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from benchmarks.claims.contract import Json, Violation, paths
from benchmarks.claims.seed import seeded
from benchmarks.claims.wire import ApiError, Call, Reply, decode, invalid, unauthorized

TOKEN = "supervisor-token"
EVERYONE = ("supervisor", "adjuster", "agent", "auditor")
TOKENS = {f"{role}-token": role for role in EVERYONE}
WRITERS = ("supervisor", "adjuster", "agent")
DECIDERS = ("supervisor", "adjuster")
ROLES: dict[str, tuple[str, ...]] = {
    "createClaim": WRITERS,
    "updateClaim": WRITERS,
    "deleteClaim": ("supervisor",),
    "transitionClaim": DECIDERS,
    "uploadDocument": WRITERS,
    "deleteDocument": DECIDERS,
    "addNote": WRITERS,
    "createPayment": DECIDERS,
    "getPayment": (*DECIDERS, "auditor"),
    "getReserves": ("supervisor", "auditor"),
}
# For each of these faults: the operation, field and rule that validation overlooks.
OVERLOOKED = {
    "null-estimate-accepted": ("updateClaim", "body.estimateCents", "not null"),
    "upload-category-optional": ("uploadDocument", "body.category", "required"),
    "too-many-tags-accepted": ("addNote", "body.tags", "maxItems"),
    "filter-minimum-unchecked": ("listClaims", "filter.minEstimateCents", "minimum"),
    "scope-status-unchecked": ("getReserves", "scope.statuses[]", "enum"),
    "denial-without-reason": ("transitionClaim", "body.reason", "required"),
    "mixed-method-accepted": ("createPayment", "body.method.iban", "additionalProperties"),
}
OPTIONAL_NOTE_FIELDS = ("body.internal", "body.followUpOn", "body.tags", "body.tags[]")


def _route(scope: Scope) -> tuple[Json, dict[str, str]]:
    raw: bytes = scope.get("raw_path") or quote(scope["path"]).encode()
    segments = [unquote(s) for s in raw.decode("latin-1").partition("?")[0].split("/")]
    for template, item in paths().items():
        parts = template.split("/")
        if len(parts) != len(segments):
            continue
        pairs = list(zip(parts, segments, strict=True))
        if not all(part == segment or part.startswith("{") for part, segment in pairs):
            continue
        if scope["method"].lower() not in item:
            error = ApiError(405, "method_not_allowed", "The resource has no such method.")
            error.reply.headers["Allow"] = ", ".join(item).upper()
            raise error
        return item[scope["method"].lower()], {p[1:-1]: s for p, s in pairs if p.startswith("{")}
    raise ApiError(404, "not_found", "There is no such path.")


class ClaimsApp:
    def __init__(self, fault: str) -> None:
        self.fault = fault
        self.service = seeded(fault)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            for phase in ("startup", "shutdown"):
                await receive()
                await send({"type": f"lifespan.{phase}.complete"})
        elif scope["type"] == "http":
            request = Request(scope, receive)
            try:
                reply = self._handle(request, await request.body())
            except ApiError as error:
                reply = error.reply
            await self._render(reply)(scope, receive, send)

    def _handle(self, request: Request, raw: bytes) -> Reply:
        operation, path = _route(request.scope)
        name = operation["operationId"]
        scheme, _, rest = request.headers.get("authorization", "").partition(" ")
        token = rest.strip() if scheme.lower() == "bearer" else ""
        query = request.scope.get("query_string", b"")
        call = decode(TOKENS.get(token), operation, path, query, request.headers, raw)
        if operation.get("security") != [] and not self._slips_through(name, call, token):
            if call.role is None:
                raise unauthorized()
            if call.role not in ROLES.get(name, EVERYONE):
                raise ApiError(403, "forbidden", f"The {call.role} role may not do this.")
        if call.unsupported_media:
            raise ApiError(415, "unsupported_media_type", "Use a documented media type.")
        self._refuse_violations(name, call.violations)
        method = re.sub("([A-Z])", r"_\1", name).lower()
        handler: Callable[[Call], Reply] = getattr(self.service, method)
        return handler(call)

    def _slips_through(self, name: str, call: Call, token: str) -> bool:
        """Whether the fault lets this request past access control."""
        if call.violations or call.unsupported_media:
            return False
        match self.fault, name:
            case "agent-pays-by-cheque", "createPayment":
                return call.role == "agent" and call.body["method"]["type"] == "cheque"
            case "cursor-skips-auth", "listClaims":
                return "cursor" in call.params
            case "revalidation-skips-auth", "getClaim":
                claim = self.service.claims.get(call.params["claimId"])
                tag = call.params.get("If-None-Match")
                return claim is not None and not claim.deleted and tag == self.service.etag(claim)
            case "uploader-deletes-document", "deleteDocument":
                document = self.service.documents.get(call.params["documentId"], {})
                return call.role == "agent" and document.get("uploadedBy") == "agent"
            case "upload-any-token", "uploadDocument":
                return bool(token) and call.role is None
        return False

    def _refuse_violations(self, name: str, found: list[Violation]) -> None:
        found = [v for v in found if (name, v.field, v.rule) != OVERLOOKED.get(self.fault)]
        if not found:
            return
        optional = name == "addNote" and any(v.field in OPTIONAL_NOTE_FIELDS for v in found)
        if self.fault == "form-errors-map" and optional:
            errors = {v.field: v.rule for v in found}
            raise ApiError(400, "invalid_request", "The request is not valid.", errors=errors)
        raise invalid(found)

    def _render(self, reply: Reply) -> Response:
        headers, body = dict(reply.headers), reply.body
        if self.fault == "extra-headers":
            headers["Cache-Control"] = "private, no-cache"
            headers["Vary"] = "Authorization"
            headers["X-Served-By"] = "claims-2"
        if body is None:
            return Response(None, reply.status, headers)
        if isinstance(body, str):
            return Response(body, reply.status, headers, "text/html")
        media = "application/problem+json" if reply.status >= 400 else "application/json"
        if self.fault == "terse-problems" and reply.status >= 400:
            body = {key: value for key, value in body.items() if key != "detail"}
        if self.fault == "json-layout":
            text = json.dumps(body, indent=2, sort_keys=True)
            return Response(text, reply.status, headers, f"{media}; charset=utf-8")
        return Response(json.dumps(body, separators=(",", ":")), reply.status, headers, media)


def make_app(fault: str = "") -> ASGIApp:
    """A fresh service with fresh data. `fault` is an id from faults.json, or empty."""
    if fault:
        listed = json.loads(Path(__file__).with_name("faults.json").read_text(encoding="utf-8"))
        if all(entry["id"] != fault for entry in listed):
            raise ValueError(f"unknown fault: {fault}")
    return ClaimsApp(fault)
