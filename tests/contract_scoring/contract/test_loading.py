import contextlib
import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from contract_scoring.comparison import compare
from contract_scoring.contract import load_contract, parse_contract
from contract_scoring.errors import ContractError
from tests.contract_scoring.contract.writing import carried, carrying, content, parse, ref

HEAD = "openapi: 3.0.3\npaths: {}\n"
SHOP = """\
openapi: 3.0.3
servers: [{url: "https://{host}/api/{v}/", variables: {host: {default: a.test}, v: {default: v1}}}]
security: [{key: []}]
paths:
  /books/{id}:
    parameters:
      - {name: id, in: path, schema: {type: integer}}
      - {name: q, in: query, schema: {type: string}}
    get:
      parameters:
        - {name: q, in: query, required: true, schema: {type: string}}
      responses:
        200:
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
        4XX: &plain {description: Refusé}
        default:
          <<: *plain
  /books/new:
    get: {security: [], responses: {204: {}}}
  /files/{name}.{type}:
    get: {responses: {204: {}}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
  schemas:
    Book:
      properties:
        sequel: {$ref: "#/components/schemas/Book"}
        word: {enum: [no, on, 18:00, 2024-01-01, 1_000, 012, 1e3, true, ~]}
"""
SPLIT = {
    "openapi.yaml": "openapi: 3.0.3\npaths:\n  /a: {$ref: paths/a.yaml}\n"
    "components:\n  schemas:\n    Node: {type: string}\n",
    "paths/a.yaml": "post:\n  responses:\n    200:\n      content:\n        application/json:\n"
    "          schema: {$ref: '../my%20types.json#/Node'}\n",
    "my types.json": '{\n\t"Node": {"properties": {\n\t\t"next": {"$ref": "#/Node"},\n'
    '\t\t"name": {"$ref": "openapi.yaml#/components/schemas/Node"},\n'
    '\t\t"size": {"maximum": 3}}}}',
}


def test_words_times_and_dates_are_strings():
    book = parse(SHOP).document["components"]["schemas"]["Book"]
    expected = ["no", "on", "18:00", "2024-01-01", "1_000", 12, 1000.0, True, None]
    assert book["properties"]["word"]["enum"] == expected


@pytest.mark.parametrize(
    "saved",
    [
        SHOP.encode("utf-8-sig"),
        SHOP.encode("utf-16"),
        SHOP.replace("\n", "\r\n").encode(),
        f"---\n{SHOP}---\n".encode(),
        json.dumps(parse(SHOP).document, indent="\t").encode("utf-8-sig"),
    ],
    ids=["byte-order mark", "UTF-16", "CRLF", "document marks", "JSON"],
)
def test_the_way_a_file_was_saved_does_not_matter(saved):
    assert parse_contract({"c": saved}, "c").document == parse(SHOP).document


def test_an_operation_inherits_from_its_path_and_the_root():
    contract = parse(SHOP)
    operation = contract.operations["GET /books/{id}"]
    assert [(one.name, one.required) for one in operation.parameters] == [("id", True), ("q", True)]
    assert operation.security == ({"key": ()},)
    assert not contract.operations["GET /books/new"].secured
    assert [operation.response_for(n).status for n in (200, 404, 500)] == ["200", "4XX", "default"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/api/v1/books/a%2Fb?q=1", ("GET /books/{id}", {"id": "a/b"})),
        ("/api/v1/books/new", ("GET /books/new", {})),
        ("/api/v1/files/a.tar.gz", ("GET /files/{name}.{type}", {"name": "a", "type": "tar.gz"})),
        ("/api/v1/books/", None),
        ("/books/1", None),
    ],
)
def test_a_path_finds_its_operation(path, expected):
    found = parse(SHOP).match("get", path)
    assert (found and (found[0].key, found[1])) == expected


def test_a_split_contract_is_bundled_and_errors_lead_back_to_its_files(tmp_path):
    for name, text in SPLIT.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    contract = load_contract(tmp_path / "openapi.yaml")
    errors = contract.errors(carried(contract), {"next": {"name": 1, "size": 4}}, "response")
    assert {contract.locate(error.pointer) for error in errors} == {
        (f"{tmp_path}/openapi.yaml", 6),
        (f"{tmp_path}/my types.json", 5),
    }
    assert compare(contract, parse(json.dumps(contract.document))) == ()


def test_parsing_is_remembered_by_the_content_of_every_file_read():
    files = {f"api/{name}": text.encode() for name, text in SPLIT.items()}
    first = parse_contract(files, "api/openapi.yaml")
    assert parse_contract(files | {"main.py": b""}, "api/openapi.yaml") is first
    edited = files | {"api/my types.json": b'{"Node": {}}'}
    assert parse_contract(edited, "api/openapi.yaml").document != first.document


def schemas(*lines):
    used = json.dumps({"/a": {"get": {"responses": {"200": content(ref("A"))}}}})
    return f"openapi: 3.1.0\npaths: {used}\ncomponents:\n  schemas:\n    " + "\n    ".join(lines)


LAUGHS = "".join(f"x-{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
DOUBLING = [f"A{n or ''}: {json.dumps({'allOf': [ref(f'A{n + 1}')] * 2})}" for n in range(20)]
REFUSALS = {
    "empty": ("", ":1: not an OpenAPI contract: the file is empty"),
    "swagger": ("info: {}\nswagger: '1.2'", ":2: OpenAPI 1.2 is not read"),
    "newer": ("openapi: 4.0.0", ":1: OpenAPI 4.0.0 is not read"),
    "cut off": ("openapi: 3.0.0\ninfo: {}", ':1: there is no "paths"'),
    "syntax": (HEAD + "info:\n\ttitle: a", ":4: not valid YAML.*not tabs"),
    "fence": (f"```yaml\n{HEAD}```", ":1: .*remove the Markdown fence"),
    "duplicate": (HEAD + "paths: {}", ':3: duplicate key "paths"'),
    "duplicate in JSON": ('{"openapi": "3.0.0",\n"a": 1,\n"a": 2}', ':3: duplicate key "a"'),
    "two documents": (HEAD + "---\na: 1", ":4: a second YAML document"),
    "tag": (HEAD + "info: !include a.yaml", ":3: the tag !include is not read"),
    "control character": (HEAD + "info: \x00", ":3: holds a control character"),
    "half a character": ('{"openapi": "3.0.0", "paths": {"/\\ud800": {}}}', ":1: not valid YAML"),
    "own alias": (HEAD + "x-a: &a [*a]", r":3: \*a has no finished anchor"),
    "alias bomb": (HEAD + "x-0: &a0 [1]\n" + LAUGHS, "aliases expand to more than"),
    "deep YAML": (HEAD + "x-a: " + "[" * 100_000, ":3: nested more than 100 deep"),
    "deep JSON": ("[" * 100_000, ":1: nested more than 100 deep"),
    "misspelt": ("openapi: 3.0.0\npaths:\n  /a:\n    get:\n      response: {}", ":5: .*responses"),
    "status": (
        "openapi: 3.0.0\npaths:\n  /a:\n    get:\n      responses: {ok: {}}",
        ":5: .*status",
    ),
    "parameter": ("openapi: 3.0.0\npaths:\n  /a:\n    parameters:\n    - name: a", ':5: .*no "in"'),
    "type": (schemas("A:", "  type: int"), ':6: "type" is .int.; make it one of'),
    "list": (schemas("A:", "  properties: [a]"), ":6: .*write it as a mapping"),
    "dangling": (schemas("Book: {}", f"A: {json.dumps(ref('Bok'))}"), ':6: .*did you mean "Book"'),
    "unquoted": (schemas("A:", "  $ref: #/a"), ":6: .*put it in quotes"),
    "remote": (schemas("A: {$ref: 'https://a.test/a.yaml'}"), ":5: .*--ref https://a.test/=FOLDER"),
    "outside": (schemas("A: {$ref: ../a.yaml}"), ":5: .*leaves the contract's folder"),
    "absolute": (schemas("A: {$ref: /a.yaml}"), ":5: .*leaves the contract's folder"),
    "missing": (schemas("A: {$ref: a.yaml}"), ":5: .*no such file"),
    "wrong kind": (schemas("A: {$ref: '#/paths/~1a'}"), ":5: .*names a path item"),
    "own definition": (schemas(f"A: {json.dumps(ref('A'))}"), ":5: .*defined by itself"),
    "doubling": (schemas(*DOUBLING, "A20: {}"), "5,000 branches"),
    "own path": ("openapi: 3.0.0\npaths:\n  /a: {$ref: '#/paths/~1a'}", ":3: .*refers to itself"),
    "own parameter": (
        "openapi: 3.0.0\npaths:\n  /a:\n    get:\n"
        "      parameters: [$ref: '#/paths/~1a/get/parameters/0']",
        ":5: .*leads back to itself",
    ),
}


@pytest.mark.parametrize(("text", "message"), REFUSALS.values(), ids=REFUSALS)
def test_a_bad_contract_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(ContractError, match=r"^openapi\.yaml.*" + message):
        parse(text)


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    (tmp_path / "api").mkdir()
    (tmp_path / "outside.yaml").write_text("type: string")
    (tmp_path / "api/a.yaml").symlink_to(tmp_path / "outside.yaml")
    (tmp_path / "api/openapi.yaml").write_text(schemas("A: {$ref: a.yaml}"))
    with pytest.raises(ContractError, match="link out of the contract's folder"):
        load_contract(tmp_path / "api/openapi.yaml")


@pytest.mark.parametrize(("name", "cause"), [("none.yaml", "no such file"), ("", "a folder")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, cause):
    with pytest.raises(ContractError, match=cause):
        load_contract(tmp_path / name)


def test_small_flaws_of_real_contracts_are_read():
    flawed = {
        "required": [],
        "properties": {
            "a": {"required": True, "pattern": r"^[\w-.[]+{a}$", "example": {"$ref": "data"}},
            "$ref": {"type": ["string", None]},
        },
    }
    contract = carrying(flawed, "request", "3.0", Unused={"oneOf": [ref("Unused")], "pattern": "("})
    assert not contract.errors(carried(contract), {"a": "x-[.{a}", "$ref": None}, "request")
    assert contract.errors(carried(contract), {"a": "x y"}, "request")


JUNK = st.sampled_from(
    [None, True, 0, -1.5, "", "a", "#/paths", "#", [], [[]], ["a"], [{}], {}, {"a": None}]
    + [{"$ref": to} for to in ("#", "#/paths", "#/servers/0", "#/components/schemas/Book", 1)]
)
KEYS = ["$ref", "schema", "content", "examples", "allOf", "oneOf", "items", "discriminator"]
KEYS += ["parameters", "requestBody", "headers", "callbacks", "webhooks", "servers", "encoding"]


def containers(node):
    if isinstance(node, dict | list) and node:
        yield node
        for inner in node.values() if isinstance(node, dict) else node:
            yield from containers(inner)


def check_mangled(document):
    with contextlib.suppress(ContractError):
        contract = parse(json.dumps(document))
        assert compare(contract, parse(yaml.safe_dump(contract.document))) == ()
        compare(parse(SHOP), contract)
        for operation in contract.operations.values():
            contract.match(operation.method, operation.path)
            for parameter in operation.parameters:
                contract.errors(parameter.schema, "a", "request")
            for response in operation.responses.values():
                for media in response.content.values():
                    contract.errors(media.schema, {"word": 1, "sequel": []}, "response")


@settings(max_examples=200)
@given(st.data())
def test_a_mangled_contract_is_usable_or_refused(data):
    document = json.loads(json.dumps(parse(SHOP).document | {"x-note": 1}))
    document["components"]["schemas"]["Book"]["properties"]["word"] = {"enum": ["a"]}
    for _ in range(data.draw(st.integers(1, 2))):
        node = data.draw(st.sampled_from(list(containers(document))))
        keys = [*node, *KEYS] if isinstance(node, dict) else range(len(node))
        node[data.draw(st.sampled_from(keys))] = json.loads(json.dumps(data.draw(JUNK)))
    check_mangled(document)


@given(st.integers(0, len(SHOP)), st.integers(0, 40), st.binary(max_size=4))
def test_damaged_text_raises_only_contract_error(start, length, inserted):
    text = SHOP.encode()
    with contextlib.suppress(ContractError):
        assert parse_contract({"c": text[:start] + inserted + text[start + length :]}, "c").version
