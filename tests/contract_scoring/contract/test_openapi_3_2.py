import pytest

from contract_scoring.comparison import compare, worst_effect
from tests.contract_scoring.contract.writing import parse

SEARCH = """\
openapi: 3.2.0
$self: https://a.test/api/main.yaml
paths:
  /a:
    query:
      parameters:
        - name: all
          in: querystring
          required: true
          content:
            application/x-www-form-urlencoded:
              schema: {properties: {n: {maximum: 1}}, required: [n]}
              examples: {one: {dataValue: {n: 0}}}
      responses:
        200: {content: {application/json: {$ref: "#/components/mediaTypes/Pet"}}}
    additionalOperations:
      COPY:
        parameters:
          - {name: all, in: querystring, content: {application/json: {schema: {maximum: 2}}}}
        responses:
          200: {content: {application/jsonl: {itemSchema: {maximum: 3}}}}
components:
  mediaTypes:
    Pet: {schema: {$ref: "https://a.test/api/main.yaml#/components/schemas/Pet"}}
  schemas:
    Pet:
      properties: {age: {maximum: 4}}
      discriminator: {propertyName: kind, defaultMapping: "#/components/schemas/Other"}
    Other: {properties: {legs: {maximum: 5}}}
"""


def test_new_methods_and_a_form_query_string_are_read():
    contract = parse(SEARCH)
    assert contract.match("COPY", "/a")[0].key == "COPY /a"
    (field,) = contract.operations["QUERY /a"].parameters
    assert (field.name, field.location, field.required, field.examples) == (
        "n",
        "query",
        True,
        (0,),
    )


def test_what_is_not_checked_is_listed():
    assert parse(SEARCH).unchecked == (
        "openapi.yaml:19: COPY /a: the query string is not checked as a whole",
        "openapi.yaml:21: COPY /a: the items of a stream are not checked against itemSchema",
    )


@pytest.mark.parametrize("bound", range(1, 6))
def test_a_bound_raised_in_any_new_place_is_loosened(bound):
    edited = SEARCH.replace(f"maximum: {bound}", "maximum: 9")
    assert worst_effect(compare(parse(SEARCH), parse(edited))) == "loosened"
