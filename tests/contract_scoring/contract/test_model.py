from contract_scoring.contract import FieldEncoding
from tests.contract_scoring.contract.writing import contract_of


def test_a_link_names_its_target_by_id_or_by_reference():
    links = {
        "byId": {"operationId": "read", "parameters": {"id": "$response.body#/id"}},
        "byRef": {"operationRef": "#/paths/~1a~1%7Bid%7D/get", "requestBody": {"n": 1}},
        "nowhere": {"operationId": "gone"},
    }
    contract = contract_of(
        {
            "/a": {"post": {"responses": {"201": {"links": links}}}},
            "/a/{id}": {"get": {"operationId": "read"}},
        }
    )
    found = contract.operations["POST /a"].responses["201"].links
    assert [(one.name, one.operation, one.parameters, one.request_body) for one in found] == [
        ("byId", "GET /a/{id}", {"id": "$response.body#/id"}, None),
        ("byRef", "GET /a/{id}", {}, {"n": 1}),
    ]
    assert contract.by_route["GET /a/{}"].operation_id == "read"


def test_encodings_of_fields_and_parameters_are_read():
    encoding = {"file": {"contentType": "image/png"}, "tags": {"style": "pipeDelimited"}}
    post = {
        "parameters": [{"name": "q", "in": "query", "allowReserved": True}],
        "requestBody": {"content": {"multipart/form-data": {"encoding": encoding}}},
    }
    operation = contract_of({"/a": {"post": post}}).operations["POST /a"]
    assert operation.parameters[0].allow_reserved
    assert operation.body.content["multipart/form-data"].encoding == {
        "file": FieldEncoding("image/png", None, None),
        "tags": FieldEncoding(None, "pipeDelimited", False),
    }


def test_the_most_literal_path_that_fits_is_matched():
    paths = ["/{a}/{b}", "/x/{b}", "/x/{b}.json", "/x/{b}-{c}", "/x/new", "/{a}/{b}/deep"]
    contract = contract_of({path: {"get": {}} for path in paths})
    sent = ["/y/1", "/x/1", "/x/1.json", "/x/1-2", "/x/new", "/x/new/deep"]
    assert [contract.match("get", target)[0].path for target in sent] == paths
    assert contract.match("GET", "/x/") is None
