"""Real Specmatic, on answers that conform and answers that do not."""

import json

import pytest

from contract_scoring.contract import parse_contract
from contract_scoring.examples import Example
from contract_scoring.exchange import Response
from contract_scoring.probing.observing import observe
from contract_scoring.probing.plan import ProbePlan, example_probe
from contract_scoring.remote import UrlTarget

JSON = (("content-type", "application/json"),)
TEXT, WHOLE, NUMBER = {"type": "string"}, {"type": "integer"}, {"type": "number"}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def thing(*required, **properties):
    return {"type": "object", "properties": properties} | (
        {"required": required} if required else {}
    )


def array(items, **more):
    return {"type": "array", "items": items, **more}


def body(schema, media="application/json"):
    return {"content": {media: {"schema": schema}}}


COMPONENTS = {
    "Cat": thing("kind", kind={**TEXT, "enum": ["cat"]}, lives=WHOLE),
    "Dog": thing("kind", kind={**TEXT, "enum": ["dog"]}, bark=TEXT),
    "Pet": thing("kind", kind=TEXT) | {"discriminator": {"propertyName": "kind"}},
    "Lion": {"allOf": [ref("Pet"), thing(lives=WHOLE)]},
    "Tree": thing("name", name=TEXT, children=array(ref("Tree"))),
    "Link": thing("next", next={"allOf": [ref("Link")], "nullable": True}),
    "Nest": array(ref("Nest")),
    "Map": {"type": "object", "additionalProperties": ref("Map")},
    "Term": {"oneOf": [WHOLE, thing("minus", minus=ref("Term"))]},
    "Json": {"anyOf": [TEXT, NUMBER, array(ref("Json"))]},
}
# A schema, values that conform to it, and values that Specmatic must refuse.
BOTH = [
    (WHOLE, [0, -1, 2**31, 2**53 + 1, 2**63 - 1, 10**30, 1.0], ["1", None, True]),
    (NUMBER, [1, 0.1, 1e-7, 1e22, -0.0, 1.7e308], ["1.5"]),
    ({**NUMBER, "minimum": 0.1, "maximum": 99.99}, [0.1, 99.99], [0, 100]),
    ({**NUMBER, "minimum": 0}, [0, 1.7e308], [-1]),
    ({**NUMBER, "maximum": 0}, [0, -1.7e308], [1]),
    ({**NUMBER, "minimum": 5, "maximum": 5}, [5], [6]),
    ({**NUMBER, "multipleOf": 0.01, "format": "float"}, [19.99], []),
    ({**WHOLE, "enum": [1, 2]}, [1, 2.0], ["1"]),
    ({"type": "boolean"}, [True, False], ["true", 0]),
    (
        TEXT,
        ["", "1", "true", "null", "(number)", "{}", "$(x)", "é😀", "a\nb", "\0", "x" * 5000],
        [1],
    ),
    ({**TEXT, "minLength": 2, "maxLength": 3}, ["ab", "😀😀😀"], ["a"]),
    ({**TEXT, "minLength": 2}, ["x" * 5000], []),
    ({**TEXT, "pattern": "b"}, ["abc"], []),
    ({**TEXT, "pattern": r"^(?!x)[\w-]+\p{L}$"}, ["a-é"], []),
    ({**TEXT, "enum": ["a", "1", "true", "(b)", "", "a,b"]}, ["a", "1", "true", "(b)", ""], ["c"]),
    (
        {**TEXT, "format": "date-time"},
        ["2024-01-02T03:04:05Z", "2024-01-02t03:04:05.123456789012z", "2016-12-31T23:59:60Z"],
        [5],
    ),
    ({**TEXT, "format": "date"}, ["2024-02-29"], ["yesterday"]),
    ({**TEXT, "format": "time"}, ["03:04:05.1+01:00"], []),
    ({**TEXT, "format": "uuid"}, ["123E4567-e89b-12d3-a456-426614174000"], ["nope"]),
    ({**TEXT, "format": "email"}, ["o'hara+x@example.museum", "a@localhost"], []),
    ({**TEXT, "format": "uri"}, ["urn:isbn:1", "mailto:a@example.com"], []),
    ({**TEXT, "format": "byte"}, ["", "YQ=="], []),
    ({**TEXT, "format": "binary"}, ["x"], []),
    ({}, [None, 1, "a", [1, "a", None], {"a": {"b": None}}], []),
    ({"type": "object"}, [{}, {"a": [1], "b": None}], [[], None]),
    ({"type": "object"}, [{"a": [1, "x", None], "b": [{"c": 1}, {"d": 1e21}]}], []),
    ({"type": "object", "additionalProperties": {}}, [{"a": [1, "x"], "b": None}], []),
    ({"properties": {"a": WHOLE}}, [{"a": 1}, None], []),
    (thing("a", a=WHOLE, b=TEXT), [{"a": 1}], [{}, {"a": 1, "c": 1}, {"a": 1, "b": None}]),
    (thing(**{"a?": WHOLE}), [{"a?": 1}], [1]),
    (thing("a", "b", a=WHOLE), [{"a": 1, "b": None}], []),
    (thing("a?", **{"a?": WHOLE, "...": TEXT, "": TEXT}), [{"a?": 1, "...": "x", "": ""}], []),
    (thing(a=WHOLE) | {"additionalProperties": True}, [{"a": 1, "z": None}], [{"a": "1"}]),
    ({"type": "object", "additionalProperties": WHOLE}, [{}, {"a": 1, "b?": 2}], [{"a": "1"}]),
    ({"type": "object", "additionalProperties": ref("Cat")}, [{"a": {"kind": "cat"}}], [{"a": 1}]),
    (
        thing("a", "b", a={**WHOLE, "readOnly": True}, b={**TEXT, "writeOnly": True}),
        [{"a": 1}],
        [{}],
    ),
    (array(WHOLE, minItems=1, maxItems=2), [[1], [1, 2]], [["1"], {}]),
    (array({}), [[], [1, "a", None, {}]], []),
    (array(array(ref("Cat"))), [[], [[]], [[{"kind": "cat"}]]], [[[{"kind": "dog"}]]]),
    ({"allOf": [ref("Cat"), thing("age", age=WHOLE)]}, [{"kind": "cat", "age": 1}], [{"age": 1}]),
    ({"oneOf": [TEXT, WHOLE, ref("Cat")]}, ["a", 1, {"kind": "cat"}], [True, {"kind": "x"}]),
    (
        {"oneOf": [ref("Cat"), ref("Dog")], "discriminator": {"propertyName": "kind"}},
        [{"kind": "cat", "lives": 9}, {"kind": "dog"}],
        [1],
    ),
    ({"anyOf": [thing(a=WHOLE), thing(b=WHOLE)]}, [{"a": 1, "b": 2}], []),
    ({"anyOf": [array(thing(a=WHOLE)), array(thing(b=WHOLE))]}, [[{"a": 1, "b": 2}]], []),
    (thing(a=WHOLE) | {"oneOf": [thing("b", b=TEXT), thing("c", c=TEXT)]}, [{"a": 1, "b": ""}], []),
    (ref("Pet"), [{"kind": "Lion", "lives": 9}], [{"lives": 9}]),
    ({"not": TEXT}, [1], []),
    (ref("Tree"), [{"name": "a", "children": [{"name": "b", "children": []}]}], [{"children": []}]),
    (ref("Nest"), [[], [[], [[]]]], [1]),
    (ref("Map"), [{}, {"a": {"b": {}}}], [1]),
    (ref("Term"), [1, {"minus": {"minus": 1}}], ["1"]),
    (array({"oneOf": [ref("Cat"), ref("Dog")]}), [[{"kind": "cat"}, {"kind": "dog"}]], [[1]]),
    (ref("Json"), ["a", [1, ["b", []]]], []),
    (ref("Cat/properties/lives"), [9], ["9"]),
]
ONLY = {
    "3.0.3": [
        ({**TEXT, "nullable": True}, [None, "a"], [1]),
        ({**TEXT, "nullable": True, "enum": ["a", None]}, [None, "a"], ["b"]),
        (array({**WHOLE, "nullable": True}, nullable=True), [None, [None, 1]], [["a"]]),
        ({"type": "object", "nullable": True}, [None, {"a": 1}], [1]),
        ({"oneOf": [TEXT, WHOLE], "nullable": True}, [None, 1], [True]),
        (ref("Link"), [{"next": {"next": None}}], [{"next": 1}]),
        ({**NUMBER, "minimum": 0, "exclusiveMinimum": True}, [0.001], []),
    ],
    "3.1.0": [
        ({"type": ["string", "integer", "null"]}, [None, "a", 1], [True]),
        ({"type": "null"}, [None], []),
        ({"anyOf": [ref("Cat"), {"type": "null"}]}, [None, {"kind": "cat"}], [{}]),
        ({"const": "a"}, ["a"], []),
        ({**TEXT, "const": "a"}, ["a"], ["b"]),
        ({**NUMBER, "exclusiveMinimum": 0}, [0.001], []),
        (array(WHOLE, prefixItems=[TEXT]), [["a", 1]], []),
        (thing(a=WHOLE) | {"patternProperties": {"^x": TEXT}}, [{"a": 1, "x1": ""}], []),
        (ref("Cat") | {"properties": {"age": WHOLE}}, [{"kind": "cat", "age": 1}], [{}]),
        (thing(a=True, b=False), [{"a": None}], []),
    ],
}


def misjudged(sidecar, version, cases):
    """Each case is a documented response, the status expected, an answer, and if it conforms."""
    paths = {
        f"/{number}": {"get": {"responses": {str(status): {"description": "", **documented}}}}
        for number, (documented, status, _, _) in enumerate(cases)
    }
    document = {"openapi": version, "info": {"title": "", "version": "1"}, "paths": paths}
    text = json.dumps(document | {"components": {"schemas": COMPONENTS}})
    contract = parse_contract({"c.json": text.encode()}, "c.json")
    table = dict(zip(paths, cases, strict=True))
    examples = [Example(name=p, method="GET", path=p, status=case[1]) for p, case in table.items()]
    target = UrlTarget("http://127.0.0.1", lambda: sidecar)
    target.send = lambda request: table[request.target][2]
    probes = tuple(example_probe(contract, example, {}) for example in examples)
    observed = observe(ProbePlan(contract, contract, {}, probes), target)
    assert observed.specmatic.note == ""
    return [
        (case[0], case[2], seen.complaint)
        for seen in observed
        if (case := table[seen.probe.request.target])
        if (
            any(v.drift_class == "unclassified" for v in seen.violations)
            if case[3]
            else not seen.complaint
        )
    ]


def answer(value):
    return Response(200, JSON, json.dumps(value, ensure_ascii=False).encode())


def schema_cases(table, nested):
    for schema, good, bad in table:
        for conforms, value in [(True, value) for value in good] + [(False, v) for v in bad]:
            if nested:
                yield body(thing("it", it=schema)), 200, answer({"it": value}), conforms
            else:
                yield body(schema), 200, answer(value), conforms


@pytest.mark.parametrize("version", ONLY)
def test_fields_are_judged_as_the_schema_says(sidecar, version):
    table = ONLY[version] + (BOTH if version == "3.1.0" else [])
    assert misjudged(sidecar, version, list(schema_cases(table, nested=True))) == []


def test_a_conforming_body_of_any_type_passes(sidecar):
    cases = [case for case in schema_cases(BOTH + ONLY["3.0.3"], nested=False) if case[3]]
    assert misjudged(sidecar, "3.0.3", cases) == []


def test_statuses_media_types_and_headers_are_judged(sidecar):
    cat, problem = b'{"kind": "cat"}', "application/problem+json"
    json_cat = body(ref("Cat"))
    either = {"content": json_cat["content"] | body(TEXT, "text/csv")["content"]}

    def typed(media, content=cat, status=200):
        return Response(status, (("Content-Type", media),), content)

    def headed(schema, value, required=True):
        documented = {"headers": {"X-It": {"required": required, "schema": schema}}}
        return documented, 204, Response(204, () if value is None else (("x-it", value),))

    cases = [
        (json_cat, 200, typed("application/json; charset=utf-8"), True),
        (json_cat, 200, typed("Application/JSON;charset=UTF-8"), True),
        (json_cat, 200, typed("text/html"), False),
        (json_cat, 200, typed("nonsense"), False),
        (json_cat, 200, typed("application/json", b""), False),
        (json_cat, 200, typed("application/json", b"{"), False),
        (
            json_cat,
            200,
            typed("application/json", b'{"kind": "\x00\xff\x1b]]>\xef\xbf\xbf"}'),
            False,
        ),
        (json_cat, 200, typed("application/json", b"[" * 200_000), True),
        (body(array(ref("Cat"))), 200, answer([{}] * 200), False),
        (json_cat, 200, Response(200, (*JSON, ("X-Specmatic-Result", "failure")), cat), True),
        (
            json_cat,
            200,
            Response(200, (*JSON, ("Set-Cookie", "a"), ("Set-Cookie", "é")), cat),
            True,
        ),
        (body(ref("Cat"), problem), 404, typed(problem, status=404), True),
        (body(ref("Cat"), problem), 404, typed(problem, b"{}", status=404), False),
        (body(ref("Cat"), problem), 404, typed("application/json", status=404), False),
        (body(ref("Cat"), "*/*"), 200, typed("application/json"), True),
        (either, 200, typed("text/csv", b"a,b\n1,2\n"), True),
        (either, 200, typed("application/json"), True),
        (body(TEXT, "text/plain"), 200, typed("text/plain", b""), True),
        (body(TEXT, "text/plain"), 200, typed("text/plain", b"{12"), True),
        (body(TEXT, "text/html"), 200, typed("text/html", b"<p>a<br>"), True),
        (body(ref("Cat"), "application/xml"), 200, typed("application/xml", b"<a/>"), True),
        (body(TEXT, "application/x-ndjson"), 200, typed("application/x-ndjson", b"{}\n{}\n"), True),
        (body({**TEXT, "format": "binary"}, "image/png"), 200, typed("image/png", b"\x89\0"), True),
        ({"content": {"application/json": {}}}, 200, typed("application/json"), True),
        ({}, 404, typed("application/json", status=404), True),
        ({}, 204, Response(204, JSON), True),
        ({}, 304, Response(304), True),
        ({}, 303, Response(303, (("Location", "/elsewhere"),)), True),
        ({}, 401, Response(401, (("WWW-Authenticate", 'Basic realm="a"'),)), True),
        (json_cat, 202, Response(202, (*JSON, ("Link", "</jobs/1>; rel=related")), cat), True),
        (json_cat, 429, Response(429, (*JSON, ("Retry-After", "3600")), cat), True),
        (json_cat, 429, typed("application/json", status=409), False),
        (json_cat, 202, typed("application/json", status=200), False),
        *(
            (json_cat, status, typed("application/json", status=status), True)
            for status in (400, 422, 500, 503)
        ),
        *(
            (json_cat, 400, typed("application/json", status=status), False)
            for status in (101, 200, 204, 422, 429, 500, 999)
        ),
        (*headed(WHOLE, "3"), True),
        (*headed(WHOLE, "three"), False),
        (*headed(WHOLE, None), False),
        (*headed(WHOLE, None, required=False), True),
        (*headed(TEXT, "3"), True),
        (*headed(TEXT, ""), True),
        (*headed(TEXT, 'W/"(a)"'), True),
        (*headed({**TEXT, "enum": ["1", "true"], "minLength": 1}, "1"), True),
        (*headed({**TEXT, "format": "date-time"}, "2024-01-02T03:04:05Z"), True),
        (*headed({**NUMBER, "minimum": 0, "maximum": 2}, "1.5"), True),
        (*headed({"type": "boolean"}, "true"), True),
        (*headed(array(WHOLE), "1,2"), True),
        (*headed(thing(a=WHOLE), "a,1"), True),
        (
            {"headers": {"Content-Length": {"required": True, "schema": {**WHOLE, "minimum": 1}}}},
            200,
            Response(200, (("Content-Length", "1"),), b"a"),
            True,
        ),
    ]
    assert misjudged(sidecar, "3.0.3", cases) == []


def test_a_flood_of_wrong_values_is_left_to_the_judge_and_spares_the_sidecar(sidecar):
    flood = answer([{}] * 5000)
    cases = [(body(array(ref("Cat"))), 200, flood, True), (body(TEXT), 404, flood, False)]
    assert misjudged(sidecar, "3.0.3", cases) == []
