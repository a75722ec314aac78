import contextlib
import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from contract_scoring.comparison import compare
from contract_scoring.contract import FieldEncoding
from contract_scoring.errors import ContractError
from tests.contract_scoring.contract.test_loading import JUNK, KEYS, containers
from tests.contract_scoring.contract.writing import parse

PETS = """\
swagger: 2.0
basePath: /v1
produces: [application/json]
security: [{basic: []}]
securityDefinitions:
  basic: {type: basic}
parameters:
  ids: {name: ids, in: query, type: array, items: {type: integer}, maxItems: 3}
responses:
  Pet:
    schema: {$ref: "#/definitions/Pet"}
    headers:
      X-Left: {type: integer, minimum: 0}
    examples: {application/json: {id: 1}}
paths:
  /pets:
    parameters: [$ref: "#/parameters/ids"]
    post:
      parameters:
        - name: pet
          in: body
          required: true
          schema: {$ref: "#/responses/Pet/schema"}
      responses:
        200: {$ref: "#/responses/Pet"}
    put:
      produces: [image/png]
      parameters:
        - {name: photo, in: formData, type: file, required: true}
        - {name: tags, in: formData, type: array, collectionFormat: pipes, maxItems: 5}
      responses:
        200: {schema: {type: file}}
definitions:
  Pet:
    properties:
      id: {type: integer, maximum: 9223372036854775808}
      name: {type: string, x-nullable: true}
"""
PETS_3 = """\
openapi: 3.1.0
servers: [url: /v1]
security: [{basic: []}]
paths:
  /pets:
    parameters:
      - name: ids
        in: query
        explode: false
        schema: {type: array, items: {type: integer}, maxItems: 3}
    post:
      requestBody:
        required: true
        content: &pet
          application/json:
            schema:
              properties:
                id: {type: integer, maximum: 9223372036854775808}
                name: {type: [string, "null"]}
      responses:
        200:
          content: *pet
          headers: {X-Left: {schema: {type: integer, minimum: 0}}}
    put:
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [photo]
              properties: {photo: {type: string, format: binary}, tags: {type: array, maxItems: 5}}
            encoding: {tags: {style: pipeDelimited, explode: false}}
      responses:
        200: {content: {image/png: {schema: {type: string, format: binary}}}}
components:
  securitySchemes:
    basic: {type: http, scheme: basic}
"""


def test_swagger_means_what_its_openapi_3_spelling_means():
    contract = parse(PETS)
    assert compare(contract, parse(PETS_3)) == ()
    assert compare(contract, parse(json.dumps(contract.document))) == ()
    form = contract.operations["PUT /pets"].body.content["multipart/form-data"]
    assert form.encoding == {"tags": FieldEncoding(None, "pipeDelimited", False)}


def test_a_big_bound_stays_exact():
    contract = parse(PETS)
    media = contract.operations["POST /pets"].responses["200"].content["application/json"]
    assert media.examples == ({"id": 1},)
    assert not contract.errors(media.schema, {"id": 2**63, "name": None}, "response")
    (error,) = contract.errors(media.schema, {"id": 2**63 + 1}, "response")
    assert contract.locate(error.pointer) == ("openapi.yaml", 36)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("basePath: /v1", "basePath: /v2"),
        ("maxItems: 3", "maxItems: 4"),
        ("minimum: 0", "minimum: 1"),
        ("    required: true", "    required: false"),
        ("file, required: true", "file"),
        ("maxItems: 5", "maxItems: 6"),
        (", x-nullable: true", ""),
        ("security: [{basic: []}]", "security: []"),
    ],
)
def test_a_change_points_to_its_line_in_the_swagger_file(old, new):
    contract = parse(PETS)
    changes = compare(contract, parse(PETS.replace(old, new)))
    line = PETS[: PETS.index(old)].count("\n") + 1
    assert {contract.locate(change.pointer) for change in changes} == {("openapi.yaml", line)}


def test_parts_in_other_files_are_upgraded_too():
    shared = "limit:\n  {name: n, in: query, type: integer}\nPet:\n  {type: file, x-nullable: true}"
    text = PETS.replace("#/parameters/ids", "a.yaml#/limit").replace("#/def", "a.yaml#/def")
    contract = parse(text.replace("/definitions/Pet", "/Pet"), **{"a.yaml": shared})
    operation = contract.operations["POST /pets"]
    assert contract.locate(operation.parameters[0].pointer) == ("a.yaml", 1)
    body = contract.flatten(operation.body.content["application/json"].schema)
    assert body.keywords["type"] == ["string", "null"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("type: integer, minimum", "type: int, minimum", ':13: "type" is'),
        ("Format: pipes", "Format: commas", ':30: "collectionFormat" is'),
        ("    schema: {$ref", "    schemas: {$ref", ':11: .*did you mean "schema"'),
    ],
)
def test_a_fault_is_refused_at_its_line(old, new, message):
    with pytest.raises(ContractError, match=message):
        parse(PETS.replace("#/responses/Pet/schema", "#/definitions/Pet").replace(old, new, 1))


def test_a_separator_that_openapi_3_lacks_is_said_to_be_unchecked():
    (line,) = parse(PETS.replace("Format: pipes", "Format: tsv")).unchecked
    assert 'tabDelimited of "tags"' in line


def test_lists_inside_a_list_are_said_to_be_unchecked():
    contract = parse(PETS.replace("items: {type: integer}", "items: {type: array}"))
    assert contract.unchecked[0].startswith("openapi.yaml:8: POST /pets: how the lists inside")


def test_a_required_authorization_header_is_a_credential():
    text = PETS.replace("security: [{basic: []}]", "").replace(
        "name: ids, in: query", "name: authorization, in: header, required: true"
    )
    contract = parse(text)
    assert contract.operations["PUT /pets"].security == ({"Authorization": ()},)
    assert contract.security_schemes["Authorization"]["in"] == "header"


@settings(max_examples=150)
@given(st.data())
def test_mangled_swagger_is_usable_or_refused(data):
    document = json.loads(json.dumps(yaml.safe_load(PETS)))
    node = data.draw(st.sampled_from(list(containers(document))))
    extra = [*KEYS, "consumes", "collectionFormat", "flow", "components"]
    keys = [*node, *extra] if isinstance(node, dict) else range(len(node))
    node[data.draw(st.sampled_from(keys))] = json.loads(json.dumps(data.draw(JUNK)))
    with contextlib.suppress(ContractError):
        contract = parse(json.dumps(document))
        assert compare(contract, parse(json.dumps(contract.document))) == ()
