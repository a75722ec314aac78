import gzip
import zlib

import pytest

from contract_scoring.exchange import Exchange, Request, Response
from contract_scoring.judging.codings import MAX_DECODED_BYTES, unchecked_body
from contract_scoring.judging.judge import Expectation, judge
from tests.contract_scoring.one_operation import (
    INTEGER,
    TEXT,
    array,
    fields,
    one_operation,
    parameter,
    statuses,
)

JSON = ("Content-Type", "application/json")
NAMED = {"description": "", "content": {"application/json": {"schema": fields("name", name=TEXT)}}}


def judged(pieces, response, target="/x", **known):
    exchange = Exchange(Request("POST", target), response)
    found = judge(one_operation(*pieces)[0], exchange, Expectation(**known))
    return [f"{v.drift_class} {v.rule}" for v in found]


@pytest.mark.parametrize(
    ("documented", "status", "expected"),
    [
        ((302, 401), 302, ["D5 served"]),
        ((302, 401), 401, []),
        ((200, 302), 302, []),
        ((200, 302, 401), 302, []),
        ((302,), 302, []),
    ],
)
def test_a_redirect_serves_where_it_is_the_only_success(documented, status, expected):
    pieces = [statuses(*documented), {"security": [{"key": []}]}]
    assert judged(pieces, Response(status)) == expected


def test_a_forbidden_request_is_not_to_be_redirected_as_a_success():
    assert judged([statuses(303, 400), parameter(INTEGER)], Response(303)) == ["D3 required"]


@pytest.mark.parametrize(
    ("lines", "expected"), [(["1, 2"], []), (["1, x"], ["D2 type"]), (["1", "x"], ["D2 type"])]
)
def test_a_header_list_may_have_spaces_and_several_lines(lines, expected):
    answer = {"description": "", "headers": {"X-Ids": {"schema": array(INTEGER)}}}
    response = Response(200, tuple(("X-Ids", line) for line in lines))
    assert judged([{"responses": {"200": answer}}], response) == expected


@pytest.mark.parametrize(
    ("coding", "encode", "expected", "is_unchecked"),
    [
        ("gzip", lambda: gzip.compress(b'{"name": "a"}'), [], False),
        ("gzip", lambda: gzip.compress(b'{"name": 5}'), ["D2 type"], False),
        ("Deflate", lambda: zlib.compress(b'{"name": 5}'), ["D2 type"], False),
        ("gzip", lambda: b'{"name": "a"}', ["D2 syntax"], False),
        ("gzip", lambda: gzip.compress(bytes(MAX_DECODED_BYTES + 1), 1), [], True),
        ("br", lambda: b"\x0b", [], True),
    ],
)
def test_a_compressed_body_is_judged_or_said_not_to_be(coding, encode, expected, is_unchecked):
    response = Response(200, (JSON, ("Content-Encoding", coding)), encode())
    assert judged([{"responses": {"200": NAMED}}], response) == expected
    assert bool(unchecked_body(response)) == is_unchecked


@pytest.mark.parametrize(
    ("status", "data", "expected"),
    [
        (409, b'{"name": "a"}', []),
        (401, b'{"name": "a"}', []),
        (409, b"{}", ["D4 required"]),
        (400, b'{"name": "a"}', ["D1 undocumented-status"]),
        (200, b'{"name": "a"}', ["D1 wrong-status"]),
        (500, b'{"name": "a"}', ["D1 wrong-status"]),
    ],
)
def test_any_refusal_is_one_that_the_operation_documents(status, data, expected):
    pieces = [{"responses": dict.fromkeys(("200", "401", "409", "500"), NAMED)}]
    response = Response(status, (JSON,), data)
    assert judged(pieces, response, status=400, any_refusal=True) == expected


@pytest.mark.parametrize(
    ("data", "expected"), [(b'{"name": "a"}', []), (b'{"name": 5}', ["D2 type"])]
)
def test_an_answer_is_judged_by_an_openapi_3_2_contract(data, expected):
    contract, _ = one_operation({"responses": {"200": NAMED}}, version="3.2.0")
    exchange = Exchange(Request("POST", "/x"), Response(200, (JSON,), data))
    found = judge(contract, exchange, Expectation())
    assert [f"{v.drift_class} {v.rule}" for v in found] == expected
