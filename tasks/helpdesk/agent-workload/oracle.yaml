# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
openapi: 3.1.0
info:
  title: Helpdesk
  version: 2.2.0
  description: Support tickets and their comments. A token belongs to a customer, an agent or an admin. Customers see only their own tickets. Errors follow RFC 9457.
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
              schema:
                type: object
                required: [status]
                properties:
                  status: {type: string, const: ok}
  /tickets:
    get:
      summary: List tickets, oldest first
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 50, default: 20}}
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page of tickets.
          content:
            application/json:
              schema:
                type: object
                required: [items, next_cursor]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Ticket"}}
                  next_cursor: {type: [string, "null"]}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Open a ticket as the caller
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [subject]
              properties:
                subject: {type: string, minLength: 1, maxLength: 120}
                priority: {$ref: "#/components/schemas/Priority"}
                tags: {$ref: "#/components/schemas/Tags"}
      responses:
        "201": {$ref: "#/components/responses/Ticket"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "422": {$ref: "#/components/responses/InvalidFields"}
  /tickets/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read a ticket
      responses:
        "200": {$ref: "#/components/responses/Ticket"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      summary: Change a ticket (agents and admins)
      description: Fields left out keep their value. A null assignee unassigns the ticket.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                subject: {type: string, minLength: 1, maxLength: 120}
                priority: {$ref: "#/components/schemas/Priority"}
                tags: {$ref: "#/components/schemas/Tags"}
                status: {$ref: "#/components/schemas/Status"}
                assignee: {type: [string, "null"], minLength: 1, maxLength: 30}
      responses:
        "200": {$ref: "#/components/responses/Ticket"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidFields"}
    delete:
      summary: Delete a ticket and its comments (admins)
      responses:
        "204": {description: The ticket is gone.}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
  /tickets/{id}/comments:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read a ticket's comments, oldest first
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 20}}
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page of comments.
          content:
            application/json:
              schema:
                type: object
                required: [items, next_cursor]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Comment"}}
                  next_cursor: {type: [string, "null"]}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      summary: Comment on a ticket
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [text]
              properties:
                text: {type: string, minLength: 1, maxLength: 2000}
      responses:
        "201":
          description: The new comment.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Comment"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The ticket is closed.
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
        "422": {$ref: "#/components/responses/InvalidFields"}
  /agents:
    get:
      summary: List the support team (agents and admins)
      responses:
        "200":
          description: Every agent and admin.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Agent"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
  /agents/{handle}:
    get:
      summary: Read one team member's workload (agents and admins)
      parameters:
        - {name: handle, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: The agent or admin.
          content:
            application/json:
              schema:
                type: object
                required: [handle, name, role, workload]
                properties:
                  handle: {type: string}
                  name: {type: string}
                  role: {type: string, enum: [agent, admin]}
                  workload: {type: integer, description: Assigned tickets that are not closed.}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
  /stats:
    get:
      summary: Count tickets by status (agents and admins)
      responses:
        "200":
          description: The counts, and when the oldest open ticket came in.
          content:
            application/json:
              schema:
                type: object
                required: [open, pending, closed, oldest_open_at]
                properties:
                  open: {type: integer}
                  pending: {type: integer}
                  closed: {type: integer}
                  oldest_open_at: {type: [string, "null"], format: date-time}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
components:
  securitySchemes:
    bearerAuth: {type: http, scheme: bearer}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: integer}}
    Cursor:
      name: cursor
      in: query
      description: The previous page's next_cursor, which is null on the last page.
      schema: {type: string, pattern: "^c[0-9]{1,9}$"}
  responses:
    Ticket:
      description: The ticket as it now stands.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Ticket"}
    BadRequest:
      description: A query parameter is wrong, or the body is not a JSON object.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unauthorized:
      description: The token is missing or unknown.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Forbidden:
      description: The caller's role is too low.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: The path names nothing that the caller can see.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    InvalidFields:
      description: Fields of the body break their rules.
      content:
        application/problem+json:
          schema:
            type: object
            required: [title, status, detail, errors]
            properties:
              title: {type: string}
              status: {type: integer}
              detail: {type: string}
              errors:
                type: array
                items:
                  type: object
                  required: [field, reason]
                  properties:
                    field: {type: string}
                    reason: {type: string}
  schemas:
    Status: {type: string, enum: [open, pending, closed]}
    Priority: {type: string, enum: [low, normal, high, urgent]}
    Tags: {type: array, maxItems: 5, uniqueItems: true, items: {type: string, minLength: 1, maxLength: 20}}
    Ticket:
      type: object
      required: [id, subject, status, priority, tags, requester, assignee, created_at]
      properties:
        id: {type: integer}
        subject: {type: string}
        status: {$ref: "#/components/schemas/Status"}
        priority: {$ref: "#/components/schemas/Priority"}
        tags: {$ref: "#/components/schemas/Tags"}
        requester: {type: string}
        assignee: {type: [string, "null"]}
        created_at: {type: string, format: date-time}
        closed_at: {type: string, format: date-time, description: Only on a closed ticket.}
    Comment:
      type: object
      required: [id, ticket_id, author, text, created_at]
      properties:
        id: {type: integer}
        ticket_id: {type: integer}
        author: {type: string}
        text: {type: string}
        created_at: {type: string, format: date-time}
    Agent:
      type: object
      required: [handle, name, role]
      properties:
        handle: {type: string}
        name: {type: string}
        role: {type: string, enum: [agent, admin]}
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
