# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A browser asks again for files that it holds, before and after a new version.
steps:
  - request: POST /folders
    body: {name: Often opened}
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
  - request: GET /documents/${document}/content
    status: 200
    save: {tag: header.ETag}
  - request: GET /documents/${document}/content
    headers: {If-None-Match: "${tag}"}
  - request: GET /shared/${token}
    status: 200
    save: {shared_tag: header.ETag}
  - request: GET /shared/${token}
    headers: {If-None-Match: "${shared_tag}"}
  - request: POST /documents/${document}/versions
    multipart-formdata:
      - {name: file, filename: note.txt, contentType: text/plain, content: The roof is mended.}
    status: 201
  - request: GET /documents/${document}/content
    headers: {If-None-Match: "${tag}"}
    status: 200
