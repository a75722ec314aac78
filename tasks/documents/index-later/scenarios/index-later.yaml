# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A document and a version, read back before their text is extracted.
steps:
  - request: POST /folders
    body: {name: Awaiting extraction}
    status: 201
    save: {folder: $.id}
  - request: POST /folders/${folder}/documents
    multipart-formdata:
      - {name: file, filename: note.txt, contentType: text/plain, content: The roof leaks.}
      - {name: title, content: Site visit}
    status: 2XX
    save: {document: $.id}
  - request: GET /documents/${document}
    status: 200
  - request: GET /folders/${folder}/documents
    status: 200
  - request: POST /documents/${document}/versions
    multipart-formdata:
      - {name: file, filename: note.txt, contentType: text/plain, content: The roof is mended.}
    status: 2XX
  - request: GET /documents/${document}
    status: 200
  - request: GET /documents/${document}/content
    status: 200
  - request: GET /folders/${folder}/manifest
    status: 200
  - request: GET /audit
    status: 200
  - request: GET /search
    query: {q: roof}
    status: 200
