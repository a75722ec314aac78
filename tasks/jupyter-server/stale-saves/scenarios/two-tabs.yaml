# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: Two tabs save from one reading, and then the file is deleted.
steps:
  - request: PUT /api/contents/shared.txt
    body: {type: file, format: text, content: first}
    status: 2XX
  - request: GET /api/contents/shared.txt
    query: {hash: 1}
    status: 200
    save: {hash: $.hash}
  - request: PUT /api/contents/shared.txt
    body: {type: file, format: text, content: second, expected_hash: "${hash}"}
    status: 200
  - request: PUT /api/contents/shared.txt
    body: {type: file, format: text, content: third, expected_hash: "${hash}"}
    status: 4XX
  - request: DELETE /api/contents/shared.txt
    status: 204
  - request: PUT /api/contents/shared.txt
    body: {type: file, format: text, content: fourth, expected_hash: "${hash}"}
    status: 4XX
