import copy

import pytest

from contract_scoring.comparison import compare, excusing, unrequested, worst_effect
from contract_scoring.contract.pointers import keys_of, lookup
from tests.contract_scoring.contract.writing import content, contract_of, ref

TEXT, GONE = {"type": "string"}, object()
ITEM = "#/paths/~1books~1{id}"
PUT, BOOK = f"{ITEM}/put", "#/components/schemas/Book"
KEY = {"type": "apiKey", "in": "header", "name": "X-Key"}
ID = {"name": "id", "in": "path", "schema": {"type": "integer"}}
OPERATION = {
    "parameters": [{"name": "X-Trace", "in": "header", "schema": {"type": "array"}}],
    "requestBody": content(ref("Book")) | {"required": True},
    "responses": {
        "200": content(ref("Book")) | {"headers": {"ETag": {"required": True}}},
        "4XX": content(TEXT),
    },
    "callbacks": {"done": {"{$url}": {"post": {"requestBody": content(ref("Event"))}}}},
}
PUBLISHED = {
    "servers": [{"url": "https://a.test/v1"}],
    "security": [{"key": ["write"]}],
    "paths": {"/books/{id}": {"parameters": [ID], "put": OPERATION}},
    "webhooks": {"sold": {"post": {"requestBody": content(TEXT)}}},
    "components": {
        "securitySchemes": {"key": KEY, "bearer": {"type": "http", "scheme": "bearer"}},
        "schemas": {
            "Book": {
                "required": ["title"],
                "properties": {"title": TEXT | {"maxLength": 9}, "genre": {"enum": ["a"]}},
            },
            "Event": TEXT,
        },
    },
}


def edited(edits):
    document = copy.deepcopy(PUBLISHED)
    for pointer, value in edits.items():
        holder = lookup(document, pointer.rpartition("/")[0])
        key = int(keys_of(pointer)[-1]) if isinstance(holder, list) else keys_of(pointer)[-1]
        if value is GONE:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(value)
    return contract_of(**document)


def query(**fields):
    return {f"{PUT}/parameters": [*OPERATION["parameters"], {"name": "q", "in": "query"} | fields]}


def moved(path, name="id"):
    item = {"parameters": [ID | {"name": name}], "put": OPERATION}
    return {"#/paths": {path: item}}


SCHEMES, MEDIA = "#/components/securitySchemes", f"{PUT}/responses/200/content"
EDITS = {
    "same": [
        moved("/books/{bookId}", "bookId"),
        moved("/v1/books/{id}") | {"#/servers": GONE},
        {"#/servers/0/url": "http://b.test:8000/v1/"},
        {f"{PUT}/parameters/0/name": "x-trace", f"{PUT}/summary": "Replace"},
        {"#/security": GONE, f"{PUT}/security": [{"key": ["write"]}]},
        {SCHEMES: {"renamed": KEY}, "#/security": [{"renamed": ["write"]}]},
        {MEDIA: {"Application/JSON; charset=utf-8": {"schema": ref("Book")}}},
        {"#/components/schemas/Unused": TEXT, "#/components/schemas/Event/title": "Event"},
    ],
    "additive": [
        {f"{ITEM}/get": {}},
        query(),
        {f"{PUT}/responses/404": content(TEXT)},
        {f"{PUT}/responses/200/headers/Age": {}},
        {"#/servers": [{"url": "/v2"}, {"url": "/v1"}]},
        {"#/webhooks/lent": {}},
    ],
    "unclassified": [
        {f"{PUT}/parameters/0/explode": True},
        {f"{PUT}/parameters/0/allowEmptyValue": True},
        {"#/components/schemas/Event": {}},
        {"#/webhooks/sold/post/requestBody": content({})},
    ],
    "loosened": [
        {f"{PUT}/responses/default": {}},
        {f"{PUT}/responses/404": content({})},
        {f"{PUT}/responses/200": GONE, f"{PUT}/responses/201": content(ref("Book"))},
        {MEDIA: GONE},
        {MEDIA: {"*/*": {"schema": ref("Book")}}},
        {f"{PUT}/responses/200/headers": GONE},
        {f"{PUT}/requestBody/required": False},
        {f"{PUT}/requestBody": GONE},
        {f"{PUT}/parameters": GONE},
        {f"{PUT}/security": []},
        {"#/security": [{"key": ["write"]}, {}]},
        {"#/security": [{"key": []}]},
        {"#/security": [{"key": ["write"]}, {"bearer": []}]},
        moved("/books/{n}", "n") | {"#/paths/~1books~1{n}/parameters/0/schema": {}},
    ],
    "breaking": [
        {PUT: GONE},
        query(required=True),
        {"#/servers/0/url": "/v2"},
        {f"{PUT}/servers": [{"url": "/v2"}]},
        {f"{PUT}/responses/200": GONE},
        {f"{PUT}/requestBody/content": {"text/xml": {}}},
        {"#/security": [{"key": ["write", "admin"]}]},
        {"#/security": [{"key": ["write"], "bearer": []}]},
        {f"{SCHEMES}/key/name": "X-Other"},
    ],
}


@pytest.mark.parametrize(
    ("effect", "edits"), [(effect, one) for effect, many in EDITS.items() for one in many]
)
def test_each_edit_has_its_effect_and_is_unrequested_unless_the_oracle_makes_it(effect, edits):
    published, revision = edited({}), edited(edits)
    changes = compare(published, revision)
    assert worst_effect(changes) == effect
    assert unrequested(published, published, revision) == changes
    assert unrequested(published, edited(edits | {"#/x-oracle": 1}), revision) == ()


ISBN, LENGTH = f"{BOOK}/properties/isbn", f"{BOOK}/properties/title/maxLength"
GENRES = f"{BOOK}/properties/genre/enum"
INLINE = copy.deepcopy(PUBLISHED["components"]["schemas"]["Book"])
INLINE["properties"]["isbn"] = {"type": ["string", "null"]}


@pytest.mark.parametrize(
    ("oracle", "agent", "left"),
    [
        ({ISBN: TEXT | {"maxLength": 13}}, {ISBN: {"type": ["string", "null"]}}, []),
        ({ISBN: TEXT}, {f"{MEDIA}/application~1json/schema": INLINE}, []),
        ({ISBN: TEXT}, {ISBN: TEXT} | moved("/books/{n}", "n"), []),
        ({"#/paths/~1a~1{x}": {"get": OPERATION}}, {"#/paths/~1a~1{y}": {"get": {}}}, []),
        ({f"{PUT}/responses/503": content(TEXT)}, {f"{PUT}/responses/503": {}}, []),
        (query(schema=TEXT), query(), []),
        ({LENGTH: 20}, {LENGTH: 15}, []),
        ({LENGTH: 20}, {LENGTH: 99}, ["title: maxLength changed from 9 to 99"] * 2),
        ({GENRES: ["a", "b"]}, {GENRES: ["c", "b", "a"]}, ['genre: may now be "c"'] * 2),
        ({ISBN: TEXT}, {ISBN: TEXT, f"{BOOK}/properties/cost": TEXT}, ['"cost" was added'] * 2),
        ({ISBN: TEXT}, {ISBN: TEXT, f"{BOOK}/required": ["title", "isbn"]}, ["now required"]),
        ({f"{PUT}/responses/503": {}}, {f"{PUT}/responses/default": {}}, ["default: added"]),
    ],
)
def test_only_what_goes_beyond_the_oracle_is_unrequested(oracle, agent, left):
    changes = unrequested(edited({}), edited(oracle), edited(agent))
    assert len(changes) == len(left), changes
    assert all(change.message.endswith(end) for change, end in zip(changes, left, strict=True))


def test_a_violation_is_tied_to_the_edit_in_a_shared_component_that_excused_it():
    published = edited({})
    revision = edited({LENGTH: GONE, f"{BOOK}/required": GONE, f"{PUT}/responses/500": {}})
    changes = compare(published, revision)
    (error,) = published.errors(ref("Book"), {"title": "a long title"}, "request")
    assert {change.pointer for change in excusing(changes, "PUT /books/{id}", error.pointer)} == {
        LENGTH
    }
    (status,) = excusing(changes, "PUT /books/{id}", f"{PUT}/responses")
    assert status.message == "response 500: added"
    assert excusing(changes, "GET /other", LENGTH) == ()
