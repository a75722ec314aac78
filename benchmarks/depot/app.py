"""A parcel depot that honours openapi.yaml until a fault from faults.json is switched on.

It also does what makes a careless scorer cry wolf: unique keys (one with no DELETE to undo it),
roles, an opaque cursor, a one-way state, and business rules that refuse schema-valid requests.
Run: FAULT=d3_max_items uvicorn benchmarks.depot.app:app
"""

import itertools
import os
import re
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

TOKEN = "manager-key"
CLERK = "clerk-key"
VAN_GRAMS = 15_000

Json = dict[str, Any]


class Refusal(Exception):
    def __init__(self, status: int, title: str) -> None:
        self.status, self.title = status, title


def matches(pattern: str, value: Any) -> bool:
    return isinstance(value, str) and re.fullmatch(pattern, value) is not None


class Depot:
    def __init__(self, fault: str) -> None:
        self.fault = fault
        self.senders = [{"id": 41, "email": "ana@example.com", "name": "Ana"}]
        self.parcels: dict[str, Json] = {}
        self.serials = itertools.count(1001)
        for number, state in enumerate(("held", "held", "held", "dispatched"), 1):
            parcel = self.store(
                {
                    "barcode": f"SE00000{number}",
                    "senderId": 41,
                    "to": {"city": "Lund", "postcode": "22100"},
                    "items": [{"name": "Teapot", "grams": 900}],
                    "payment": {"method": "card", "last4": "4242"},
                }
            )
            parcel["state"] = state

    def need(self, holds: object, title: str, unless: str | None = None) -> None:
        if not holds and self.fault != unless:
            raise Refusal(400 if self.fault == "d1_422_to_400" else 422, title)

    def admit(self, request: Request, unless: str | None = None) -> None:
        key = request.headers.get("x-api-key")
        if key in (TOKEN, CLERK) or self.fault == unless or (key and self.fault == "d5_any_key"):
            return
        raise Refusal(407 if self.fault == "d5_401_to_407" else 401, "unknown key")

    async def fields(self, request: Request) -> Json:
        try:
            body = await request.json()
        except ValueError:
            body = None
        self.need(isinstance(body, dict), "the body must be an object")
        return dict(body)

    def find(self, request: Request) -> Json:
        key = request.path_params["key"]
        self.need(matches(r"P[0-9]{4}", key), "parcelId is malformed")
        if key not in self.parcels:
            raise Refusal(500 if self.fault == "d1_404_to_500" else 404, "no such parcel")
        return self.parcels[key]

    def store(self, fields: Json) -> Json:
        key = f"P{next(self.serials)}"
        known = {"id": key, "state": "held", "note": None, "receivedAt": "2025-03-04T05:06:07Z"}
        self.parcels[key] = fields | known
        return self.parcels[key]

    def view(self, parcel: Json) -> Json:
        if self.fault == "d2_nested_extra_field":
            return parcel | {"items": [item | {"shelf": 7} for item in parcel["items"]]}
        if self.fault == "d2_nested_missing_field":
            return parcel | {"to": {"city": parcel["to"]["city"]}}
        if self.fault == "d2_date_as_number":
            return parcel | {"receivedAt": 1741064767}
        if self.fault == "d2_null_left_out":
            return {name: value for name, value in parcel.items() if value is not None}
        if self.fault == "legal_optional_left_out":
            return {name: value for name, value in parcel.items() if name != "labels"}
        return parcel

    def problem(self, _: Request, refusal: Exception) -> Response:
        assert isinstance(refusal, Refusal)
        body: Json = {"title": refusal.title, "status": refusal.status}
        if self.fault == "d4_422_renamed" and refusal.status == 422:
            body = {"errors": [refusal.title]}
        if self.fault == "d4_403_status_as_text" and refusal.status == 403:
            body["status"] = "403"
        kind = "json" if self.fault == "d4_media_type" else "problem+json"
        return JSONResponse(body, refusal.status, media_type=f"application/{kind}")

    async def status(self, request: Request) -> Response:
        if self.fault == "d5_open_operation_closed":
            self.admit(request)
        return JSONResponse({"open": True})

    async def list_senders(self, request: Request) -> Response:
        self.admit(request, unless="d5_list_left_open")
        return JSONResponse(self.senders)

    async def add_sender(self, request: Request) -> Response:
        self.admit(request, unless="d5_create_left_open")
        body = await self.fields(request)
        email, name = body.get("email"), body.get("name")
        self.need(isinstance(email, str), "email must be text")
        self.need(matches(r"[^@ ]+@[^@ ]+", email), "email is malformed", "d3_email_format")
        longest = 20 if self.fault == "d1_stricter_length" else 30
        self.need(matches(f".{{2,{longest}}}", name), "name has a bad length")
        if any(sender["email"] == email for sender in self.senders):
            raise Refusal(409, "that address is taken")
        self.senders.append({"id": 41 + len(self.senders), "email": email, "name": name})
        return JSONResponse(self.senders[-1], 201)

    async def list_parcels(self, request: Request) -> Response:
        self.admit(request)
        query = request.query_params
        size, state = query.get("size") or "10", query.get("state")
        self.need(matches(r"-?[0-9.]+", size) and 1 <= float(size) <= 25, "size is out of range")
        self.need(state in (None, "held", "dispatched"), "state is unknown", "d3_query_enum")
        region = request.headers.get("x-region", "SE")
        self.need(matches("[A-Z]{2}", region), "X-Region is malformed", "d3_header_pattern")
        keys = [key for key, parcel in self.parcels.items() if state in (None, parcel["state"])]
        self.need("cursor" not in query or query["cursor"] in keys, "the cursor has expired")
        rest = keys[keys.index(query["cursor"]) :] if "cursor" in query else keys
        page, later = rest[: int(float(size))], rest[int(float(size)) :]
        parcels = [self.view(self.parcels[key]) for key in page]
        return JSONResponse({"parcels": parcels, "next": later[0] if later else None})

    async def add_parcel(self, request: Request) -> Response:
        self.admit(request)
        body = await self.fields(request)
        self.need(matches("[A-Z]{2}[0-9]{6}", body.get("barcode")), "barcode is malformed")
        self.check_address(body.get("to"))
        self.check_items(body.get("items"))
        self.check_payment(body.get("payment"))
        fragile, labels = body.get("fragile", False), body.get("labels", [])
        self.need(isinstance(fragile, bool), "fragile must be a boolean", "d3_boolean_coerced")
        self.need(isinstance(labels, list) and all(matches(".*", x) for x in labels), "bad labels")
        self.need(len(set(labels)) == len(labels), "labels repeat", "d3_unique_items")
        known = [sender["id"] for sender in self.senders]
        self.need(type(body.get("senderId")) is int and body["senderId"] in known, "bad senderId")
        if any(parcel["barcode"] == body["barcode"] for parcel in self.parcels.values()):
            raise Refusal(422 if self.fault == "d1_409_to_422" else 409, "that barcode is taken")
        parcel = self.store(body)
        place = (
            {} if self.fault == "d2_no_location" else {"Location": f"/v1/parcels/{parcel['id']}"}
        )
        return JSONResponse(self.view(parcel), 200 if self.fault == "d1_201_to_200" else 201, place)

    def check_address(self, address: Any) -> None:
        self.need(isinstance(address, dict), "to must be an object")
        self.need("city" in address, "city is missing", "d3_nested_required")
        self.need(matches(".+", address.get("city", "?")), "city is malformed")
        self.need(matches("[0-9]{5}", address.get("postcode")), "postcode is malformed")
        self.need(address.keys() <= {"city", "postcode"}, "to has others", "d3_closed_object")

    def check_items(self, items: Any) -> None:
        self.need(isinstance(items, list) and all(isinstance(x, dict) for x in items), "bad items")
        self.need(items, "items is empty", "d3_min_items")
        self.need(len(items) <= 5, "items is too long", "d3_max_items")
        for item in items:
            grams = item.get("grams")
            self.need(isinstance(item.get("name"), str), "name must be text")
            self.need(type(grams) is int and 10 <= grams <= 20_000, "grams is out of range")
            self.need(grams % 10 == 0, "grams must be in tens", "d3_multiple_of")
        self.need(sum(item["grams"] for item in items) <= VAN_GRAMS, "too many grams for the van")

    def check_payment(self, payment: Any) -> None:
        self.need(isinstance(payment, dict), "payment must be an object")
        self.need(payment.get("method") in ("card", "invoice"), "method is unknown")
        if payment["method"] == "card":
            self.need(matches("[0-9]{4}", payment.get("last4")), "last4 is malformed")
            return
        self.need(type(payment.get("days")) is int and payment["days"] >= 7, "days is too few")
        self.need(payment["days"] <= 60, "days is too many", "d3_other_alternative")

    async def get_parcel(self, request: Request) -> Response:
        self.admit(request)
        return JSONResponse(self.view(self.find(request)))

    async def change_parcel(self, request: Request) -> Response:
        self.admit(request)
        body = await self.fields(request)
        note, insured = body.get("note"), body.get("insured", 1)
        self.need(note is None or isinstance(note, str), "note must be text")
        self.need(len(note or "") <= 60, "note is too long", "d3_stored_too_long")
        most = 1000 if self.fault == "d1_stricter_maximum" else 5000
        self.need(type(insured) in (int, float) and 0 <= insured <= most, "insured is out of range")
        self.need(insured != 0, "insured is zero", "d3_exclusive_minimum")
        parcel = self.find(request)
        parcel |= {name: body[name] for name in ("note", "insured") if name in body}
        return JSONResponse(self.view(parcel))

    async def remove_parcel(self, request: Request) -> Response:
        self.admit(request, unless="d5_delete_left_open")
        if request.headers.get("x-api-key") == CLERK and self.fault != "d5_role_not_checked":
            raise Refusal(403, "only a manager may")
        del self.parcels[self.find(request)["id"]]
        return Response(status_code=204)

    async def dispatch(self, request: Request) -> Response:
        self.admit(request)
        day = (await self.fields(request)).get("day")
        self.need(isinstance(day, str), "day must be text")
        self.need(matches(r"\d{4}-\d\d-\d\d", day), "day is malformed", "d3_one_way_action")
        parcel = self.find(request)
        if parcel["state"] != "held":
            raise Refusal(409, "it has left already")
        parcel["state"] = "dispatched"
        return JSONResponse(self.view(parcel))


def make_app(fault: str = "") -> Starlette:
    depot = Depot(fault)
    handlers: dict[tuple[str, str], Callable[[Request], Awaitable[Response]]] = {
        ("GET", "/status"): depot.status,
        ("GET", "/senders"): depot.list_senders,
        ("POST", "/senders"): depot.add_sender,
        ("GET", "/parcels"): depot.list_parcels,
        ("POST", "/parcels"): depot.add_parcel,
        ("GET", "/parcels/{key}"): depot.get_parcel,
        ("PATCH", "/parcels/{key}"): depot.change_parcel,
        ("DELETE", "/parcels/{key}"): depot.remove_parcel,
        ("POST", "/parcels/{key}/dispatch"): depot.dispatch,
    }
    routes = [Route(f"/v1{path}", call, methods=[verb]) for (verb, path), call in handlers.items()]
    return Starlette(routes=routes, exception_handlers={Refusal: depot.problem})


app = make_app(os.environ.get("FAULT", ""))
