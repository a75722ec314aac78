openapi: 3.0.3
info:
  title: Chats
  version: 1.9.0
  description: >-
    Conversations between customers and a shop's assistant.
    Existing operations keep their statuses and the form of their fields, and a request that is
    valid today stays valid.
security:
  - bearerAuth: []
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
  /conversations:
    get:
      summary: List conversations, the pinned first and then the newest
      parameters:
        - {name: state, in: query, schema: {type: string, enum: [open, archived]}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
      responses:
        "200":
          description: The conversations.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [data]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Conversation"}}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /conversations/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read a conversation
      responses:
        "200":
          description: The conversation.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Conversation"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      summary: Rename or pin a conversation
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Changes"}
      responses:
        "200":
          description: The conversation afterwards.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Conversation"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Delete a conversation and its messages
      responses:
        "204": {description: It was deleted.}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /conversations/{id}/archive:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Archive a conversation, with or without a reason
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Archiving"}
      responses:
        "200":
          description: The archived conversation.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Conversation"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /conversations/{id}/messages:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: List a conversation's messages, oldest first
      responses:
        "200":
          description: Its messages.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [data]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Message"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /messages:
    post:
      summary: Ask the assistant
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Question"}
      responses:
        "201":
          description: The question with its answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Message"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /messages/{id}/feedback:
    parameters:
      - $ref: "#/components/parameters/Id"
    put:
      summary: Say whether an answer helped
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Feedback"}
      responses:
        "200":
          description: The message afterwards.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Message"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /usage:
    get:
      summary: Count messages and feedback by channel
      responses:
        "200":
          description: One row for each channel that has messages.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [data]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Usage"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    bearerAuth: {type: http, scheme: bearer}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
  responses:
    Invalid:
      description: The request is not valid.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: The token is missing or wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: There is no such conversation or message.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Conflict:
      description: The conversation is archived.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Health:
      type: object
      additionalProperties: false
      required: [status]
      properties:
        status: {type: string, enum: [ok]}
    Error:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: {type: string, enum: [invalid_request, unauthorized, not_found, conflict]}
        message: {type: string}
    Time:
      type: string
      description: As in HTTP's Date header, such as "Mon, 10 Feb 2025 09:12:00 GMT".
      pattern: "^[A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} [0-9]{4} [0-9]{2}:[0-9]{2}:[0-9]{2} GMT$"
    Changes:
      type: object
      description: A field that is null or absent stays as it is.
      properties:
        title: {type: string, minLength: 1, maxLength: 80, nullable: true}
        pinned: {type: boolean, nullable: true}
    Archiving:
      type: object
      properties:
        reason: {type: string, minLength: 1, maxLength: 200, nullable: true}
    Question:
      type: object
      required: [text]
      properties:
        text: {type: string, minLength: 1, maxLength: 2000}
        conversation_id:
          type: string
          nullable: true
          pattern: "^([0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12})?$"
          description: Absent, null or empty, it starts a new conversation.
        channel: {type: string, enum: [web, app, email], default: web}
        pinned: {type: boolean, nullable: true, default: false}
    Feedback:
      type: object
      required: [helpful]
      properties:
        helpful: {type: boolean}
    Conversation:
      type: object
      additionalProperties: false
      required: [id, title, channel, pinned, state, archive_reason, created_at]
      properties:
        id: {type: string, format: uuid}
        title: {type: string}
        channel: {type: string, enum: [web, app, email]}
        pinned: {type: boolean}
        state: {type: string, enum: [open, archived]}
        archive_reason: {type: string, nullable: true}
        created_at: {$ref: "#/components/schemas/Time"}
    Message:
      type: object
      additionalProperties: false
      required: [id, conversation_id, text, answer, helpful, created_at]
      properties:
        id: {type: string, format: uuid}
        conversation_id: {type: string, format: uuid}
        text: {type: string}
        answer: {type: string}
        helpful: {type: boolean, nullable: true}
        created_at: {$ref: "#/components/schemas/Time"}
    Usage:
      type: object
      additionalProperties: false
      required: [channel, messages, rated, helpful]
      properties:
        channel: {type: string, enum: [web, app, email]}
        messages: {type: integer, minimum: 1}
        rated: {type: integer, minimum: 0}
        helpful: {type: integer, minimum: 0}
