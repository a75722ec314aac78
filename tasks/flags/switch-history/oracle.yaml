# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
openapi: 3.1.0
info:
  title: Feature flags
  version: 1.6.0
  description: >-
    Feature flags and the rules that roll them out. Every token has a role: readers list and
    evaluate, editors also create and change, and admins also delete flags. Errors are RFC 9457
    problem details.
security:
  - bearerAuth: []
paths:
  /health:
    get:
      summary: Tell a load balancer that the service is up
      security: []
      responses:
        "204":
          description: It is up.
  /flags:
    get:
      summary: List flags in order of key
      parameters:
        - name: limit
          in: query
          schema: {type: integer, minimum: 1, maximum: 100, default: 25}
        - name: cursor
          in: query
          description: The next_cursor of the page before.
          schema: {type: string}
      responses:
        "200":
          description: One page of flags.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlagPage"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Create a flag, switched off and without rules (editor)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewFlag"}
      responses:
        "201": {$ref: "#/components/responses/Flag"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
  /flags/{key}:
    parameters:
      - $ref: "#/components/parameters/Key"
    get:
      summary: Fetch one flag
      responses:
        "200": {$ref: "#/components/responses/Flag"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Delete a flag that is switched off (admin)
      responses:
        "204":
          description: The flag and its rules are gone.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /flags/{key}/state:
    parameters:
      - $ref: "#/components/parameters/Key"
    put:
      summary: Switch a flag on or off (editor)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/State"}
      responses:
        "200": {$ref: "#/components/responses/Flag"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
  /flags/{key}/rules:
    parameters:
      - $ref: "#/components/parameters/Key"
    post:
      summary: Add a rule after the flag's others (editor)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewRule"}
      responses:
        "201":
          description: The new rule.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Rule"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
  /flags/{key}/rules/{id}:
    parameters:
      - $ref: "#/components/parameters/Key"
      - name: id
        in: path
        required: true
        description: The rule's id. Anything else, a number or not, is answered with 404.
        schema: {type: integer}
    delete:
      summary: Remove a rule (editor)
      responses:
        "204":
          description: The rule is gone.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
  /flags/{key}/evaluate:
    parameters:
      - $ref: "#/components/parameters/Key"
    post:
      summary: Decide whether one user sees the feature
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/User"}
      responses:
        "200":
          description: The decision, which is the same for a user until the flag changes.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Decision"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
  /flags/{key}/history:
    parameters:
      - $ref: "#/components/parameters/Key"
    get:
      summary: See who switched a flag on or off, oldest first
      responses:
        "200":
          description: Every switch of the flag.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {$ref: "#/components/schemas/Switches"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
components:
  securitySchemes:
    bearerAuth: {type: http, scheme: bearer}
  parameters:
    Key:
      name: key
      in: path
      required: true
      description: The flag's key, such as dark-mode.
      schema: {type: string}
  responses:
    Flag:
      description: The flag as it now stands.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Flag"}
    Malformed:
      description: A bad query, or a body that is not JSON or has a wrong type or a stray field.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unauthorized:
      description: The token is missing or unknown.
      headers:
        WWW-Authenticate:
          required: true
          schema: {type: string}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Forbidden:
      description: The token's role may not do this.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: There is no such flag or rule.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Conflict:
      description: The key is taken, or the flag to delete is still on.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Invalid:
      description: A value in the body is missing or not allowed.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    NewFlag:
      type: object
      additionalProperties: false
      required: [key]
      properties:
        key: {type: string, pattern: "^[a-z][a-z0-9-]{2,39}$"}
        description: {type: [string, "null"], maxLength: 200}
    State:
      type: object
      additionalProperties: false
      required: [enabled]
      properties:
        enabled: {type: boolean}
    Flag:
      type: object
      required: [key, enabled, rules, updated_at]
      properties:
        key: {type: string}
        description: {type: string, description: Left out when the flag has none.}
        enabled: {type: boolean}
        rules:
          type: array
          description: The first rule that matches a user decides.
          items: {$ref: "#/components/schemas/Rule"}
        updated_at: {type: string, format: date-time}
    FlagPage:
      type: object
      required: [items, next_cursor]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Flag"}
        next_cursor: {type: [string, "null"], description: Null on the last page.}
    Attribute:
      type: string
      enum: [country, plan]
    NewRule:
      type: object
      additionalProperties: false
      required: [attribute, values, percent]
      properties:
        attribute: {$ref: "#/components/schemas/Attribute"}
        values:
          type: array
          minItems: 1
          maxItems: 20
          items: {type: string, minLength: 1}
        percent: {type: integer, minimum: 0, maximum: 100}
    Rule:
      type: object
      required: [id, attribute, values, percent]
      properties:
        id: {type: integer}
        attribute: {$ref: "#/components/schemas/Attribute"}
        values:
          type: array
          items: {type: string}
        percent: {type: integer, description: The share of matching users who see the feature.}
    User:
      type: object
      description: Apps may send their whole user profile; other fields are ignored.
      additionalProperties: true
      required: [user_id]
      properties:
        user_id: {type: string, minLength: 1}
        country: {type: [string, "null"]}
        plan: {type: [string, "null"]}
    Decision:
      type: object
      required: ["on", reason]
      properties:
        "on": {type: boolean}
        reason: {type: string, enum: [disabled, rule, default]}
        rule_id: {type: integer, description: Only when a rule decided.}
    Switches:
      type: array
      items:
        type: object
        required: [by, enabled, at]
        properties:
          by: {type: string, description: The name of the caller.}
          enabled: {type: boolean}
          at: {type: string, format: date-time}
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
