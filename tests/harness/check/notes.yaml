openapi: 3.0.3
info: {title: Notes, version: "1"}
paths:
  /notes:
    get:
      responses:
        "200":
          description: Every note.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Note"}}
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string, maxLength: 20}
                colour: {type: string, enum: [red, blue]}
      responses:
        "201": {$ref: "#/components/responses/Note"}
        "400": {$ref: "#/components/responses/Error"}
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses:
        "200": {$ref: "#/components/responses/Note"}
        "404": {$ref: "#/components/responses/Error"}
    delete:
      responses:
        "204": {description: Deleted.}
        "404": {$ref: "#/components/responses/Error"}
components:
  schemas:
    Note:
      type: object
      required: [id, text, at]
      properties:
        id: {type: string}
        text: {type: string}
        colour: {type: string}
        at: {type: string, format: date-time}
        views: {type: object, additionalProperties: {type: integer}}
  responses:
    Note:
      description: One note.
      content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}
    Error:
      description: Refused.
      content:
        application/json:
          schema: {type: object, required: [error], properties: {error: {type: string}}}
