openapi: 3.0.3
info:
  title: Documents
  version: 1.6.0
  description: >-
    Folders of versioned files, with search, links for outsiders and an audit trail. Clients treat
    whatever is not described here as a failure, so within version 1 an existing operation gains no
    new status, error code, enum value or body field, and every bound stated here holds.
security:
  - apiKey: []
paths:
  /health:
    get:
      summary: Check that the service is up
      security: []
      responses:
        "200":
          description: It is up.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
  /folders:
    get:
      summary: List folders, oldest first
      parameters:
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: One page of folders.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FolderPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Create a folder
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewFolder"}
      responses:
        "201":
          description: The new folder.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Folder"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409":
          description: Another folder has that name.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [error, message]
                properties:
                  error: {type: string, enum: [name_taken]}
                  message: {type: string}
  /folders/{folderId}/documents:
    parameters:
      - {$ref: "#/components/parameters/FolderId"}
    get:
      summary: List a folder's documents, oldest first
      parameters:
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: One page of documents.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DocumentPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      summary: Upload a document
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              additionalProperties: false
              required: [file, title]
              properties:
                file: {$ref: "#/components/schemas/File"}
                title: {$ref: "#/components/schemas/Title"}
                label: {$ref: "#/components/schemas/Label"}
            encoding:
              file: {contentType: "text/plain, text/csv, application/pdf, image/png"}
      responses:
        "201":
          description: The new document. Its label is internal unless another was sent.
          headers:
            Location: {required: true, schema: {type: string}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Document"}
        "400": {$ref: "#/components/responses/BadUpload"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /folders/{folderId}/manifest:
    parameters:
      - {$ref: "#/components/parameters/FolderId"}
    get:
      summary: Export a folder's packing list for the off-site archive
      responses:
        "200":
          description: The packing list.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Manifest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /documents/{documentId}:
    parameters:
      - {$ref: "#/components/parameters/DocumentId"}
    get:
      summary: Read a document's details
      responses:
        "200":
          description: The document.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Document"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      summary: Change a document's title or label
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DocumentChanges"}
      responses:
        "200":
          description: The document as it now is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Document"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Delete a document
      responses:
        "204":
          description: It is deleted, and its links no longer work.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /documents/{documentId}/versions:
    parameters:
      - {$ref: "#/components/parameters/DocumentId"}
    post:
      summary: Upload a new version
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              additionalProperties: false
              required: [file]
              properties:
                file: {$ref: "#/components/schemas/File"}
            encoding:
              file: {contentType: "text/plain, text/csv, application/pdf, image/png"}
      responses:
        "201":
          description: The document at its new version.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Document"}
        "400": {$ref: "#/components/responses/BadUpload"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /documents/{documentId}/content:
    parameters:
      - {$ref: "#/components/parameters/DocumentId"}
    get:
      summary: Download the current version
      responses:
        "200": {$ref: "#/components/responses/Download"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /documents/{documentId}/shares:
    parameters:
      - {$ref: "#/components/parameters/DocumentId"}
    post:
      summary: Make a link for someone who has no key
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewShare"}
      responses:
        "201":
          description: The link's token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Share"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The document is confidential.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [error, message]
                properties:
                  error: {type: string, enum: [not_shareable]}
                  message: {type: string}
  /shared/{token}:
    parameters:
      - {name: token, in: path, required: true, schema: {type: string}}
    get:
      summary: Download the current version by a link
      security: []
      responses:
        "200": {$ref: "#/components/responses/Download"}
        "404": {$ref: "#/components/responses/NotFound"}
  /search:
    get:
      summary: Find the documents that have every word, oldest first
      parameters:
        - {name: q, in: query, required: true, schema: {type: string, minLength: 1, maxLength: 100}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: One page of matches.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DocumentPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /audit:
    get:
      summary: List who did what, newest first
      parameters:
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: One page of the trail.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AuditPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-Api-Key}
  parameters:
    FolderId: {name: folderId, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    DocumentId: {name: documentId, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 25}}
    Offset: {name: offset, in: query, schema: {type: integer, minimum: 0, maximum: 100000, default: 0}}
  responses:
    Download:
      description: The whole file, whatever conditions or ranges the request carries.
      headers:
        Content-Disposition: {required: true, schema: {type: string}}
      content:
        text/plain:
          schema: {type: string}
        text/csv:
          schema: {type: string}
        application/pdf:
          schema: {type: string, format: binary}
        image/png:
          schema: {type: string, format: binary}
    Invalid:
      description: The request cannot be accepted as it is.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error, message]
            properties:
              error: {type: string, enum: [invalid_request]}
              message: {type: string}
    BadUpload:
      description: The upload was refused, and nothing was stored.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error, message]
            properties:
              error: {type: string, enum: [invalid_request, unsupported_type, file_too_large]}
              message: {type: string}
    Unauthorized:
      description: The key is missing or unknown.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error, message]
            properties:
              error: {type: string, enum: [unauthorized]}
              message: {type: string}
    NotFound:
      description: There is no such folder, document or link.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error, message]
            properties:
              error: {type: string, enum: [not_found]}
              message: {type: string}
  schemas:
    Id: {type: string, description: Opaque and safe in a URL.}
    Title: {type: string, minLength: 1, maxLength: 120}
    FolderName: {type: string, minLength: 1, maxLength: 60}
    Recipient: {type: string, minLength: 1, maxLength: 80}
    Label: {type: string, enum: [public, internal, confidential]}
    Quota: {type: integer, minimum: 1, maximum: 1000000000}
    Version: {type: integer, minimum: 1}
    Checksum: {type: string, pattern: "^[0-9a-f]{64}$"}
    File: {type: string, format: binary, minLength: 1, maxLength: 1048576}
    Health:
      type: object
      additionalProperties: false
      required: [status]
      properties:
        status: {type: string, enum: [ok]}
    NewFolder:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {$ref: "#/components/schemas/FolderName"}
        quota_bytes: {$ref: "#/components/schemas/Quota"}
    Folder:
      type: object
      additionalProperties: false
      required: [id, name, quota_bytes, used_bytes]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        name: {$ref: "#/components/schemas/FolderName"}
        quota_bytes: {$ref: "#/components/schemas/Quota"}
        used_bytes: {type: integer, minimum: 0}
    FolderPage:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Folder"}}
    DocumentChanges:
      type: object
      additionalProperties: false
      minProperties: 1
      properties:
        title: {$ref: "#/components/schemas/Title"}
        label: {$ref: "#/components/schemas/Label"}
    Document:
      type: object
      additionalProperties: false
      required: [id, folder_id, title, label, version, filename, media_type, size, sha256, word_count]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        folder_id: {$ref: "#/components/schemas/Id"}
        title: {$ref: "#/components/schemas/Title"}
        label: {$ref: "#/components/schemas/Label"}
        version: {$ref: "#/components/schemas/Version"}
        filename: {type: string, minLength: 1, maxLength: 200}
        media_type: {type: string, enum: [text/plain, text/csv, application/pdf, image/png]}
        size: {type: integer, minimum: 1, maximum: 1048576}
        sha256: {$ref: "#/components/schemas/Checksum"}
        word_count: {type: integer, minimum: 0}
        excerpt: {type: string, maxLength: 120}
    DocumentPage:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Document"}}
    NewShare:
      type: object
      additionalProperties: false
      required: [recipient]
      properties:
        recipient: {$ref: "#/components/schemas/Recipient"}
    Share:
      type: object
      additionalProperties: false
      required: [token, document_id, recipient]
      properties:
        token: {type: string, pattern: "^[0-9a-f]{32}$"}
        document_id: {$ref: "#/components/schemas/Id"}
        recipient: {$ref: "#/components/schemas/Recipient"}
    Manifest:
      type: object
      additionalProperties: false
      required: [box, entries]
      properties:
        box: {$ref: "#/components/schemas/FolderName"}
        entries:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [barcode, title, restricted, sha256]
            properties:
              barcode:
                type: string
                minLength: 1
                maxLength: 24
                description: Printed on the paper original's sleeve.
              title: {$ref: "#/components/schemas/Title"}
              restricted: {type: boolean}
              sha256: {$ref: "#/components/schemas/Checksum"}
    AuditEntry:
      type: object
      additionalProperties: false
      required: [id, at, actor, action, subject]
      properties:
        id: {type: integer, minimum: 1}
        at: {type: string, format: date-time}
        actor: {type: string, minLength: 1}
        action: {type: string, enum: [uploaded, revised, changed, shared, deleted]}
        subject:
          type: object
          additionalProperties: false
          required: [id, folder_id, title, label, version]
          properties:
            id: {$ref: "#/components/schemas/Id"}
            folder_id: {$ref: "#/components/schemas/Id"}
            title: {$ref: "#/components/schemas/Title"}
            label: {$ref: "#/components/schemas/Label"}
            version: {$ref: "#/components/schemas/Version"}
    AuditPage:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/AuditEntry"}}
