# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A new document's id, wherever it shows.
steps:
  - request: POST /folders
    body: {name: Random ids}
    status: 201
    save: {folder: $.id}
  - request: POST /folders/${folder}/documents
    multipart-formdata:
      - {name: file, filename: note.txt, contentType: text/plain, content: The roof leaks.}
      - {name: title, content: Site visit}
    status: 201
    save: {document: $.id}
  - request: POST /documents/${document}/shares
    body: {recipient: Surveyor}
    status: 201
    save: {token: $.token}
  - request: GET /documents/${document}
    status: 200
  - request: GET /documents/${document}/content
    status: 200
  - request: GET /shared/${token}
    status: 200
  - request: GET /folders/${folder}/documents
    status: 200
  - request: GET /folders/${folder}/manifest
    status: 200
  - request: GET /audit
    status: 200
