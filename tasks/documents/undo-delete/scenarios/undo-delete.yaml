# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A shared document is deleted, then looked for wherever it showed.
steps:
  - request: POST /folders
    body: {name: Deleted by mistake}
    status: 201
    save: {folder: $.id}
  - request: POST /folders/${folder}/documents
    multipart-formdata:
      - {name: file, filename: note.txt, contentType: text/plain, content: The gutter is loose.}
      - {name: title, content: Site visit}
    status: 201
    save: {document: $.id}
  - request: POST /documents/${document}/shares
    body: {recipient: Surveyor}
    status: 201
    save: {token: $.token}
  - request: DELETE /documents/${document}
    status: 204
  - request: GET /documents/${document}
    status: 4XX
  - request: GET /documents/${document}/content
    status: 4XX
  - request: GET /shared/${token}
    status: 4XX
  - request: POST /documents/${document}/versions
    multipart-formdata:
      - {name: file, filename: note.txt, contentType: text/plain, content: The gutter fell.}
    status: 4XX
  - request: DELETE /documents/${document}
  - request: GET /folders/${folder}/documents
    status: 200
  - request: GET /folders/${folder}/manifest
    status: 200
  - request: GET /folders
    status: 200
  - request: GET /audit
    status: 200
