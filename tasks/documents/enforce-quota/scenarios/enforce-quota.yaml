# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A document and a version that do not fit their folder.
steps:
  - request: POST /folders
    body: {name: Nearly full, quota_bytes: 20}
    status: 201
    save: {folder: $.id}
  - request: POST /folders/${folder}/documents
    multipart-formdata:
      - {name: file, filename: note.txt, contentType: text/plain, content: The roof leaks.}
      - {name: title, content: Site visit}
    status: 201
    save: {document: $.id}
  - request: POST /folders/${folder}/documents
    multipart-formdata:
      - {name: file, filename: note.txt, contentType: text/plain, content: The gutter is loose.}
      - {name: title, content: Site visit}
    status: 4XX
  - request: POST /documents/${document}/versions
    multipart-formdata:
      - {name: file, filename: note.txt, contentType: text/plain, content: The roof is mended.}
    status: 4XX
  - request: GET /folders/${folder}/documents
    status: 200
  - request: GET /audit
    status: 200
