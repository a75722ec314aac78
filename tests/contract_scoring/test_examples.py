import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contract_scoring.contract import parse_contract
from contract_scoring.errors import ContractError
from contract_scoring.examples import example_request, load_examples, parse_examples
from contract_scoring.exchange import Request
from contract_scoring.sidecar import require_sendable
from tests.contract_scoring.one_operation import FILE, MULTIPART, body, fields

SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer"},
    "basic": {"type": "http", "scheme": "basic"},
    "oauth": {"type": "oauth2", "flows": {}},
    "header": {"type": "apiKey", "in": "header", "name": "X-Key"},
    "query": {"type": "apiKey", "in": "query", "name": "key"},
    "cookie": {"type": "apiKey", "in": "cookie", "name": "sid"},
}
CREDENTIALS = dict.fromkeys(SCHEMES, "a&b") | {"basic": "user:pass"}


def text(status=200, **request):
    request = {"method": "POST", "path": "/things"} | request
    document = {"canary": "x", "http-request": request, "http-response": {"status": status}}
    return json.dumps(document, indent=1)


def sent(operation=(), status=200, **request):
    document = {
        "openapi": "3.0.3",
        "info": {"title": "", "version": "1"},
        "servers": [{"url": "https://example.com/v1/"}],
        "paths": {
            "/things": {"post": {"responses": {"200": {"description": ""}}, **dict(operation)}}
        },
        "components": {"securitySchemes": SCHEMES},
    }
    contract = parse_contract({"c.json": json.dumps(document).encode()}, "c.json")
    [example] = parse_examples({"a.json": text(status, **request).encode()})
    return example_request(example, contract, CREDENTIALS)


def secured(*ways):
    return {"security": [{name: [] for name in way.split()} for way in ways]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_byte_order_mark_and_crlf_change_nothing(encoding):
    plain = text(body={"name": "é"})
    saved = plain.replace("\n", "\r\n").encode(encoding)
    assert parse_examples({"a.json": saved}) == parse_examples({"a.json": plain.encode()})


def test_a_folder_is_read_in_order_without_its_litter(tmp_path):
    for name in ("b.json", "a/z.JSON", "._b.json", "b.json~", "README.md", "__MACOSX/b.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text() if name in ("b.json", "a/z.JSON") else "\0")
    assert [example.name for example in load_examples(tmp_path)] == ["a/z.JSON", "b.json"]


def test_a_missing_folder_or_broken_link_is_named(tmp_path):
    with pytest.raises(ContractError, match="nowhere: not a folder"):
        load_examples(tmp_path / "nowhere")
    (tmp_path / "a.json").symlink_to(tmp_path / "nowhere")
    with pytest.raises(ContractError, match=r"a\.json: cannot be read"):
        load_examples(tmp_path)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("", ":1: the file is empty"),
        ('{\n"a": 1,\n}', ":[23]: not valid JSON"),
        ('{\n"a": "\udce9"}', ":2: is not UTF-8"),
        ("[]", ":1: an example is one object"),
        ("{}", ':1: "http-request" is missing'),
        ('{\n"partial": {}}', ":2: a partial example"),
        ('{"a": 1,\n"a": 2}', ':2: "a" is written twice'),
        ("[" * 5000, ":1: holds a value"),
        (text(body=float("nan")), ":1: holds a value"),
        (text(method="GET /a"), ':4: the request needs a "method"'),
        (text(path="things"), ':5: the request needs a "path"'),
        (text(heders={}), ':6: .*did you mean "headers"'),
        (text(query=["a"]), ':6: "query" must be an object'),
        (text(headers={"A": "1\nB: 2"}), ":7: header 'A'"),
        (text(path="/things/(id:number)"), ":5: .* would be a random value"),
        (text(body={"a": ["(string)"]}), ":6: .* would be a random value"),
        (text(status="ok"), ':8: the response needs a "status"'),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_with_its_line(content, error):
    with pytest.raises(ContractError, match=r"^a\.json" + error):
        parse_examples({"a.json": content.encode(errors="surrogateescape")})


@pytest.mark.parametrize("path", ["/things", "/v1/things"])
def test_the_base_path_is_added_once(path):
    assert sent(path=path) == Request("POST", "/v1/things")


def test_a_path_is_encoded_once():
    assert (
        sent(path="/é %2F 5%?a=b", query={"c": True}).target == "/v1/%C3%A9%20%2F%205%25?a=b&c=true"
    )


@pytest.mark.parametrize(
    ("parameter", "value", "query"),
    [
        ({}, ["a b", 2], "q=a%20b&q=2"),
        ({"explode": False}, ["a,b", 2], "q=a%2Cb,2"),
        ({"style": "pipeDelimited"}, [1, 2], "q=1%7C2"),
        ({"style": "deepObject"}, {"a": 1}, "q%5Ba%5D=1"),
        ({}, {"a": 1}, "a=1"),
    ],
)
def test_a_query_follows_the_style_in_the_contract(parameter, value, query):
    operation = {"parameters": [{"name": "q", "in": "query", "schema": {}, **parameter}]}
    assert sent(operation, query={"q": value}).target == f"/v1/things?{query}"


@pytest.mark.parametrize(
    ("request_", "media", "body"),
    [
        ({"body": {}}, "application/merge-patch+json", b"{}"),
        ({"body": "{broken"}, "application/merge-patch+json", b"{broken"),
        ({"body": 0, "headers": {"content-type": "text/plain"}}, "text/plain", b"0"),
        ({"form-fields": {"a": [1, "b c"]}}, "application/x-www-form-urlencoded", b"a=1&a=b+c"),
    ],
)
def test_a_body_is_sent_as_written_with_one_media_type(request_, media, body):
    request = sent({"requestBody": {"content": {"application/merge-patch+json": {}}}}, **request_)
    assert ([value for _, value in request.headers], request.body) == ([media], body)


def test_a_recorded_example_loses_its_framing_and_the_expected_status():
    headers = {"Specmatic-Response-Code": "200", "Content-Length": 9, "Host": "a", "X-N": 1}
    assert sent(headers=headers).headers == (("X-N", "1"),)


@pytest.mark.parametrize(
    ("ways", "own", "query", "headers"),
    [
        (["bearer"], {}, "", {"Authorization": "Bearer a&b"}),
        (["oauth"], {}, "", {"Authorization": "Bearer a&b"}),
        (["basic"], {}, "", {"Authorization": "Basic dXNlcjpwYXNz"}),
        (["header query", "bearer"], {}, "?key=a%26b", {"X-Key": "a&b"}),
        (["cookie"], {"Cookie": "a=1"}, "", {"Cookie": "a=1; sid=a&b"}),
        (["cookie"], {"Cookie": "sid=mine"}, "", {"Cookie": "sid=mine"}),
        (["bearer"], {"authorization": "Bearer reader"}, "", {"authorization": "Bearer reader"}),
        (["bearer", "header"], {"X-Key": "mine"}, "", {"X-Key": "mine"}),
        (["header query"], {"X-Key": "mine"}, "?key=a%26b", {"X-Key": "mine"}),
        ([], {}, "", {}),
    ],
)
def test_only_a_missing_credential_is_added(ways, own, query, headers):
    request = sent(secured(*ways), headers=own)
    assert (request.target, dict(request.headers)) == ("/v1/things" + query, headers)


@pytest.mark.parametrize("status", [401, 403])
def test_an_example_of_refusal_gets_no_credential(status):
    assert sent(secured("bearer query"), status) == Request("POST", "/v1/things")


VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.text(max_size=8), st.sampled_from(["query", "headers", "body", "form-fields"]), VALUES)
def test_any_example_is_refused_or_can_be_sent(path, key, value):
    try:
        request = sent(path="/" + path, **{key: value})
    except ContractError as error:
        assert str(error).startswith("a.json:")
    else:
        require_sendable(request)


def test_an_example_may_expect_any_refusal_and_keeps_its_credential():
    [example] = parse_examples({"a.json": text("4XX").encode()})
    assert example.any_refusal
    assert sent(secured("bearer"), "4xx").headers == (("Authorization", "Bearer a&b"),)


def upload(**part):
    return text(**{"multipart-formdata": [{"name": "f", **part}]})


@pytest.mark.parametrize("path", ["@data.json", "data.json", "@examples/uploads/data.json"])
def test_an_upload_is_found_beside_its_example_and_is_no_example(tmp_path, path):
    (tmp_path / "uploads").mkdir()
    (tmp_path / "uploads/a.json").write_text(upload(filename=path))
    (tmp_path / "uploads/data.json").write_bytes(b"\xff\r\n")
    [example] = load_examples(tmp_path)
    assert b'filename="data.json"\r\n\r\n\xff\r\n\r\n--' in example.body


def test_an_upload_is_never_read_from_outside_the_folder(tmp_path):
    (tmp_path / "examples").mkdir()
    (tmp_path / "other.txt").write_text("a")
    (tmp_path / "examples/a.json").write_text(upload(filename="@../other.txt"))
    with pytest.raises(ContractError, match=r'a\.json:\d+: there is no file "../other.txt"'):
        load_examples(tmp_path / "examples")


def test_inline_content_for_a_file_gets_a_name_and_the_documented_type():
    operation = body(fields(f=FILE), MULTIPART, f={"contentType": "text/csv"})
    request = sent(operation, **{"multipart-formdata": [{"name": "f", "content": "a,b"}]})
    assert b'filename="f"\r\nContent-Type: text/csv\r\n\r\na,b\r\n' in request.body


@pytest.mark.parametrize(
    ("part", "error"),
    [
        ({}, 'a "content" or a "filename"'),
        ({"content": "a", "type": "b"}, '"type" is not supported in a part'),
        ({"content": "a", "contentType": "a\nb"}, "is not a media type"),
    ],
)
def test_a_bad_part_is_refused(part, error):
    with pytest.raises(ContractError, match=error):
        parse_examples({"a.json": upload(**part).encode()})
