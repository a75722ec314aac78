import io
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from werkzeug.formparser import MultiPartParser

from contract_scoring.exchange import Request
from contract_scoring.judging.call import Call, Upload, read_call, write_call
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.judging.multipart import BOUNDARY, FormPart, join_parts, split_parts
from contract_scoring.probing.guesses import guesses
from contract_scoring.probing.resources import Resources
from tests.contract_scoring.one_operation import (
    FILE,
    FORM,
    INTEGER,
    MULTIPART,
    TEXT,
    array,
    body,
    fields,
    one_operation,
    parameter,
)

NOTHING = {"path": {}, "query": {}, "header": {}, "cookie": {}}
LIST, POINT = [3, 4], {"x": 1, "y": 2}
SCHEMAS = {int: INTEGER, list: array(INTEGER), dict: fields(x=INTEGER, y=INTEGER)}


def rules(contract, operation, request):
    return [f"{m.location} {m.rule}" for m in request_mismatches(contract, operation, request)]


@pytest.mark.parametrize(
    ("where", "style", "explode", "value", "text"),
    [
        ("path", "simple", False, POINT, "/x,1,y,2"),
        ("path", "simple", True, POINT, "/x=1,y=2"),
        ("path", "label", False, 5, "/.5"),
        ("path", "label", False, LIST, "/.3,4"),
        ("path", "label", True, LIST, "/.3.4"),
        ("path", "label", True, POINT, "/.x=1.y=2"),
        ("path", "matrix", False, 5, "/;p=5"),
        ("path", "matrix", False, LIST, "/;p=3,4"),
        ("path", "matrix", True, LIST, "/;p=3;p=4"),
        ("path", "matrix", False, POINT, "/;p=x,1,y,2"),
        ("path", "matrix", True, POINT, "/;x=1;y=2"),
        ("query", "form", True, LIST, "?p=3&p=4"),
        ("query", "form", True, POINT, "?x=1&y=2"),
        ("query", "form", False, POINT, "?p=x,1,y,2"),
        ("query", "spaceDelimited", False, LIST, "?p=3 4"),
        ("query", "pipeDelimited", False, POINT, "?p=x|1|y|2"),
        ("query", "deepObject", True, POINT, "?p[x]=1&p[y]=2"),
        ("header", "simple", True, POINT, "x=1,y=2"),
        ("cookie", "form", False, LIST, "p=3,4"),
    ],
)
def test_each_style_is_spelt_as_openapi_shows_it(where, style, explode, value, text):
    described = parameter(SCHEMAS[type(value)], where, style=style, explode=explode)
    contract, operation = one_operation(described)
    call = Call(operation, NOTHING | {where: {"p": value}})
    request = write_call(call)
    assert unquote(request.target)[2:] + "".join(v for _, v in request.headers) == text
    assert read_call(contract, operation, request) == call
    assert rules(contract, operation, request) == []


JSON_LIST = parameter(None, content={"application/json": {"schema": array(INTEGER)}})
DEEP = parameter(fields(a=fields(b=INTEGER), c=array(INTEGER)), style="deepObject")


@pytest.mark.parametrize(
    ("described", "target", "broken"),
    [
        (parameter(TEXT, "path", style="label"), "/x/a", ["path.1 syntax"]),
        (parameter(TEXT, "path", style="matrix"), "/x/;q=a", ["path.1 syntax"]),
        (parameter(array(INTEGER), "path", style="label"), "/x/.1.2", []),
        (JSON_LIST, "/x?p=[1]", []),
        (JSON_LIST, "/x?p=1", ["query.p type"]),
        (JSON_LIST, "/x?p=[1", ["query.p syntax"]),
        (DEEP, "/x?p[a][b]=1&p[c][]=2&p[c][]=3", []),
        (DEEP, "/x?p[a][b]=z&p[c][0]=2", ["query.p.a.b type"]),
        (DEEP, "/x", ["query.p required"]),
        (parameter(fields(a=INTEGER)), "/x", []),
        (parameter(fields("a", a=INTEGER)), "/x?b=1", ["query.p required"]),
    ],
)
def test_a_parameter_is_judged_in_its_style(described, target, broken):
    assert rules(*one_operation(described), Request("POST", target)) == broken


@pytest.mark.parametrize(
    ("described", "sent"),
    [
        (parameter(TEXT, "path", style="label"), b"/x/.probe"),
        (JSON_LIST, b"/x?p=%5B1%5D"),
        (body(fields("a", a=array(INTEGER, minItems=2)), FORM, a={"explode": False}), b"a=1%2C2"),
        (body(fields("a", a=fields("b", b=INTEGER)), FORM, a={"style": "deepObject"}), b"%5D=1"),
        (body(fields("a", a=fields("b", b=INTEGER)), MULTIPART), b'json\r\n\r\n{"b": 1}'),
        (body(fields("f", f=FILE), MULTIPART, f={"contentType": "image/*"}), b"\r\n\x89PNG"),
        (body(fields("f", f=array(FILE)), MULTIPART, f={"contentType": "text/csv"}), b'.csv"'),
        (body(fields(f={"contentMediaType": "application/pdf"}), MULTIPART), b"\r\n%PDF"),
        (body(FILE, "image/jpeg"), b"\xff\xd8"),
        (body(TEXT | {"maxLength": 3}, "text/plain"), b"/xpro"),
    ],
)
def test_a_guess_is_made_for_every_kind_of_input(described, sent):
    contract, operation = one_operation(described)
    request = write_call(guesses(contract, operation, {}, Resources())[0])
    assert sent in request.target.encode() + request.body


UPLOADS = one_operation(
    body(
        fields(f=FILE, n=INTEGER, tags=array(TEXT), meta=fields(k=INTEGER)),
        MULTIPART,
        f={"contentType": "image/png"},
    )
)


@given(
    content=st.binary() | st.sampled_from([b"\r", b"a\r\n", f"\r\n--{BOUNDARY}--\r\n".encode()]),
    name=st.text("aé😀 .;'", min_size=1).filter(lambda name: name == name.strip()),
    tags=st.lists(st.text("a\r\né"), min_size=1, max_size=3),
)
def test_a_multipart_body_survives_the_wire_and_another_parser(content, name, tags):
    contract, operation = UPLOADS
    sent = {"f": Upload(name, "image/png", content), "n": 1, "tags": tags, "meta": {"k": 2}}
    call = Call(operation, NOTHING | {"body": sent}, MULTIPART)
    request = write_call(call)
    assert read_call(contract, operation, request) == call
    boundary = request.headers[0][1].partition("=")[2].encode()
    form, files = MultiPartParser().parse(io.BytesIO(request.body), boundary, len(request.body))
    assert (files["f"].filename, files["f"].read(), form["n"]) == (name, content, "1")


@given(st.binary(max_size=60))
def test_any_bytes_are_parts_or_malformed(tail):
    data = b'--b\r\nContent-Disposition: form-data; name="a"\r\n' + tail + b"\r\n--b--\r\n"
    parts = split_parts(f"{MULTIPART}; boundary=b", data)
    assert parts is None or parts[0].name.startswith("a")


@pytest.mark.parametrize(
    ("parts", "broken"),
    [
        ([FormPart("n", b"x")], ["body.n type"]),
        ([FormPart("meta", b'{"k": "1"}', "application/json", "blob")], ["body.meta.k type"]),
        ([FormPart("meta", b"{")], ["body.meta type"]),
        ([FormPart("f", b"a", "text/plain", "a.txt")], ["body.f media-type"]),
        ([], ["body syntax"]),
    ],
)
def test_each_part_is_judged(parts, broken):
    media_type, data = join_parts(parts)
    assert rules(*UPLOADS, Request("POST", "/x", (("Content-Type", media_type),), data)) == broken


@pytest.mark.parametrize("texts", [[b'[{"k": 1}, {"k": 2}]'], [b'{"k": 1}', b'{"k": 2}']])
def test_an_array_is_written_back_as_it_was_sent(texts):
    contract, operation = one_operation(body(fields(a=array(fields(k=INTEGER))), MULTIPART))
    media_type, data = join_parts([FormPart("a", text, "application/json") for text in texts])
    request = Request("POST", "/x", (("Content-Type", media_type),), data)
    call = read_call(contract, operation, request)
    assert (call.at(("body", "a")), write_call(call)) == ([{"k": 1}, {"k": 2}], request)
