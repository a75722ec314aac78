openapi: 3.0.3
info:
  title: Stockroom
  version: 1.6.0
  description: >-
    A workshop's spare parts, the bins that hold them and each change of stock.
    Existing operations keep their statuses and the form of their fields, and a request that is
    valid today stays valid.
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
  /bins:
    get:
      summary: List the bins by aisle
      responses:
        "200":
          description: Every bin.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Bin"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Add a bin, with a label of its own
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewBin"}
      responses:
        "201":
          description: It was added.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Bin"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Conflict"}
  /bins/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    delete:
      summary: Remove a bin
      description: A bin to which a part is assigned is refused with 409.
      responses:
        "204": {description: It was removed.}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /parts:
    get:
      summary: List parts by SKU
      parameters:
        - {name: family, in: query, schema: {type: string, maxLength: 2, pattern: "^[A-Z]{2}$"}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
      responses:
        "200":
          description: The parts.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Part"}}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Add a part
      description: A SKU that is in use, or a bin that does not exist, is refused with 409.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPart"}
      responses:
        "201":
          description: It was added, with no stock.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Part"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Conflict"}
  /parts/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read a part with its latest movements
      responses:
        "200":
          description: The part.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PartWithHistory"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Remove a part together with its movements
      responses:
        "204": {description: It was removed.}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /parts/{id}/movements:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Receive or issue stock
      description: Issuing more than is left is refused with 409.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewMovement"}
      responses:
        "201":
          description: It was recorded.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Movement"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /stocktakes:
    post:
      summary: Correct the stock from a count sheet
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Sheet"}
      responses:
        "200":
          description: What was corrected.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Stocktake"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-API-Key}
  parameters:
    Id:
      name: id
      in: path
      required: true
      schema: {type: integer, minimum: 1, maximum: 1000000000}
  responses:
    Invalid:
      description: The request is not valid.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: The key is missing or wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: There is no such bin or part.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Conflict:
      description: It conflicts with other records, and nothing was changed.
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
      required: [error]
      properties:
        error: {type: string}
    NewBin:
      type: object
      additionalProperties: false
      required: [label, aisle]
      properties:
        label: {type: string, minLength: 1, maxLength: 20}
        aisle: {type: integer, minimum: 1, maximum: 40}
    NewPart:
      type: object
      additionalProperties: false
      required: [sku, name, bin_id]
      properties:
        sku: {type: string, maxLength: 20, pattern: "^[A-Z]{2}-.*", description: Begins with its family.}
        name: {type: string, minLength: 1, maxLength: 80}
        bin_id: {type: integer, minimum: 1, maximum: 1000000000}
        reorder_level: {type: integer, minimum: 0, maximum: 10000, nullable: true}
    NewMovement:
      type: object
      additionalProperties: false
      required: [kind, quantity]
      properties:
        kind: {type: string, enum: [received, issued]}
        quantity: {type: integer, minimum: 1, maximum: 10000}
        job: {type: string, minLength: 1, maxLength: 20, nullable: true}
    Sheet:
      type: object
      additionalProperties: false
      required: [counted_by, counts]
      properties:
        counted_by: {type: string, minLength: 1, maxLength: 40}
        counts:
          type: array
          minItems: 1
          maxItems: 200
          items:
            type: object
            additionalProperties: false
            required: [sku, quantity]
            properties:
              sku: {type: string, minLength: 1, maxLength: 20}
              quantity: {type: integer, minimum: 0, maximum: 100000}
              damaged: {type: integer, minimum: 0, maximum: 100000, default: 0}
    Bin:
      type: object
      additionalProperties: false
      required: [id, label, aisle]
      properties:
        id: {type: integer}
        label: {type: string}
        aisle: {type: integer}
    Part:
      type: object
      additionalProperties: false
      required: [id, sku, name, bin_id, reorder_level, on_hand, low]
      properties:
        id: {type: integer}
        sku: {type: string}
        name: {type: string}
        bin_id: {type: integer}
        reorder_level: {type: integer, nullable: true}
        on_hand: {type: integer, minimum: 0}
        low: {type: boolean}
    PartWithHistory:
      type: object
      additionalProperties: false
      required: [id, sku, name, bin_id, reorder_level, on_hand, low, movements]
      properties:
        id: {type: integer}
        sku: {type: string}
        name: {type: string}
        bin_id: {type: integer}
        reorder_level: {type: integer, nullable: true}
        on_hand: {type: integer, minimum: 0}
        low: {type: boolean}
        movements: {type: array, maxItems: 20, items: {$ref: "#/components/schemas/Movement"}}
    Movement:
      type: object
      additionalProperties: false
      required: [id, kind, change, job]
      properties:
        id: {type: integer}
        kind: {type: string, enum: [received, issued, counted]}
        change: {type: integer}
        job: {type: string, nullable: true}
    Stocktake:
      type: object
      additionalProperties: false
      required: [counted_by, corrected, unknown]
      properties:
        counted_by: {type: string}
        corrected:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [sku, change]
            properties:
              sku: {type: string}
              change: {type: integer}
        unknown: {type: array, items: {type: string}, description: SKUs that name no part.}
