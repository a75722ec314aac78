openapi: 3.0.3
info:
  title: Warehouse
  version: 1.8.0
  description: >-
    Items, bins, the stock ledger, orders and shipments. Costs are in pence.
    Handheld scanners and the accounts system are updated once a year, so we promise them that an
    existing operation answers with no status, error code, enum value or field beyond those listed
    for it here, and that every stated bound holds.
security:
  - apiKey: []
paths:
  /health:
    get:
      summary: See whether the service is up
      security: []
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
  /items:
    get:
      summary: List the catalogue
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage"
      responses:
        "200":
          description: A page of items.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ItemPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Add an item (managers)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewItem"}
      responses:
        "201":
          description: The new item.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Item"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/ManagersOnly"}
  /items/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Look an item up
      responses:
        "200":
          description: The item.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Item"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Delete an item that is out of stock (managers)
      responses:
        "204": {description: Deleted.}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/ManagersOnly"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/InStock"}
  /bins/{code}:
    parameters:
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      summary: See what a bin holds
      responses:
        "200":
          description: The bin.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Bin"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /receipts:
    post:
      summary: Put delivered goods into a bin
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewReceipt"}
      responses:
        "201":
          description: The goods are booked in.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Booking"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/NoRoom"}
  /write-offs:
    post:
      summary: Write off lost or damaged goods
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewWriteOff"}
      responses:
        "201":
          description: The goods are booked out.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Booking"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Short"}
  /orders:
    post:
      summary: Place an order
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewOrder"}
      responses:
        "201":
          description: The new order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /orders/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Look an order up
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /orders/{id}/pick:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Take an open order's goods from the bins
      responses:
        "200":
          description: The picked order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/NotPickable"}
  /shipments:
    post:
      summary: Ship a picked order
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewShipment"}
      responses:
        "201":
          description: The new shipment.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Shipment"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/NotPicked"}
  /shipments/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Look a shipment up
      responses:
        "200":
          description: The shipment.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Shipment"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /movements:
    get:
      summary: Read the ledger, newest first
      parameters:
        - {name: item_id, in: query, schema: {$ref: "#/components/schemas/Id"}}
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage"
      responses:
        "200":
          description: A page of the ledger.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LedgerPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-Api-Key}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: integer}}
    Page: {name: page, in: query, schema: {type: integer, minimum: 1, maximum: 10000, default: 1}}
    PerPage: {name: per_page, in: query, schema: {type: integer, minimum: 1, maximum: 50, default: 20}}
  responses:
    Invalid:
      description: The request is not acceptable.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [invalid_request]}
                  message: {type: string}
    Unauthorized:
      description: The key is missing or will not do.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [unauthorized]}
                  message: {type: string}
    ManagersOnly:
      description: The key is not a manager's.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [managers_only]}
                  message: {type: string}
    NotFound:
      description: Something that the request names does not exist.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [not_found]}
                  message: {type: string}
    InStock:
      description: Some of the item is left.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [item_in_stock]}
                  message: {type: string}
    NoRoom:
      description: The bin cannot take the goods.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [no_room]}
                  message: {type: string}
    Short:
      description: The bin does not have that many to give.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [insufficient_stock]}
                  message: {type: string}
    NotPickable:
      description: The order cannot be picked at present.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [wrong_status, insufficient_stock]}
                  message: {type: string}
    NotPicked:
      description: The order is not ready, or has gone.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [wrong_status]}
                  message: {type: string}
  schemas:
    Id: {type: integer, minimum: 1, maximum: 999999}
    Label: {type: string, minLength: 1, maxLength: 60}
    Note: {type: string, minLength: 1, maxLength: 80}
    BinCode: {type: string, minLength: 1, maxLength: 8}
    Zone: {type: string, enum: [ambient, chilled, hazardous]}
    Cost: {type: integer, minimum: 1, maximum: 1000000}
    Quantity: {type: integer, minimum: 1, maximum: 999}
    Kind: {type: string, enum: [receipt, pick, write_off]}
    Service: {type: string, enum: [standard, express]}
    Health:
      type: object
      additionalProperties: false
      required: [up]
      properties:
        up: {type: boolean}
    NewItem:
      type: object
      additionalProperties: false
      required: [name, storage, unit_cost]
      properties:
        name: {$ref: "#/components/schemas/Label"}
        storage: {$ref: "#/components/schemas/Zone"}
        unit_cost: {$ref: "#/components/schemas/Cost"}
    Item:
      type: object
      additionalProperties: false
      required: [id, name, storage, unit_cost]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        name: {$ref: "#/components/schemas/Label"}
        storage: {$ref: "#/components/schemas/Zone"}
        unit_cost: {$ref: "#/components/schemas/Cost"}
        archived: {type: boolean, default: false, description: True of an item that is kept for the record only.}
    ItemPage:
      type: object
      additionalProperties: false
      required: [results, count]
      properties:
        results: {type: array, maxItems: 50, items: {$ref: "#/components/schemas/Item"}}
        count: {type: integer, minimum: 0}
    Bin:
      type: object
      additionalProperties: false
      required: [code, zone, capacity, free, contents]
      properties:
        code: {$ref: "#/components/schemas/BinCode"}
        zone: {$ref: "#/components/schemas/Zone"}
        capacity: {type: integer, minimum: 1}
        free: {type: integer, minimum: 0}
        contents: {type: array, items: {$ref: "#/components/schemas/Units"}}
    Units:
      type: object
      additionalProperties: false
      required: [item_id, quantity]
      properties:
        item_id: {$ref: "#/components/schemas/Id"}
        quantity: {type: integer, minimum: 1}
    NewReceipt:
      type: object
      additionalProperties: false
      required: [item_id, bin, quantity]
      properties:
        item_id: {$ref: "#/components/schemas/Id"}
        bin: {$ref: "#/components/schemas/BinCode"}
        quantity: {$ref: "#/components/schemas/Quantity"}
    NewWriteOff:
      type: object
      additionalProperties: false
      required: [item_id, bin, quantity, reason]
      properties:
        item_id: {$ref: "#/components/schemas/Id"}
        bin: {$ref: "#/components/schemas/BinCode"}
        quantity: {$ref: "#/components/schemas/Quantity"}
        reason: {$ref: "#/components/schemas/Note"}
    Booking:
      type: object
      additionalProperties: false
      required: [id, kind, item_id, bin, quantity, booked_by]
      properties:
        id: {type: integer}
        kind: {$ref: "#/components/schemas/Kind"}
        item_id: {$ref: "#/components/schemas/Id"}
        bin: {$ref: "#/components/schemas/BinCode"}
        quantity: {$ref: "#/components/schemas/Quantity"}
        note: {$ref: "#/components/schemas/Note"}
        booked_by: {type: string}
    NewOrder:
      type: object
      additionalProperties: false
      required: [customer, lines]
      properties:
        customer: {$ref: "#/components/schemas/Label"}
        lines:
          type: array
          minItems: 1
          maxItems: 10
          items:
            type: object
            additionalProperties: false
            required: [item_id, quantity]
            properties:
              item_id: {$ref: "#/components/schemas/Id"}
              quantity: {$ref: "#/components/schemas/Quantity"}
    Order:
      type: object
      additionalProperties: false
      required: [id, customer, status, lines]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        customer: {$ref: "#/components/schemas/Label"}
        status: {type: string, enum: [open, picked, shipped]}
        lines: {type: array, minItems: 1, maxItems: 10, items: {$ref: "#/components/schemas/Units"}}
    NewShipment:
      type: object
      additionalProperties: false
      required: [order_id, service]
      properties:
        order_id: {$ref: "#/components/schemas/Id"}
        service: {$ref: "#/components/schemas/Service"}
    Shipment:
      type: object
      additionalProperties: false
      required: [id, order_id, service, status]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        order_id: {$ref: "#/components/schemas/Id"}
        service: {$ref: "#/components/schemas/Service"}
        status: {type: string, enum: [booked, unbooked]}
        tracking_code: {type: string, minLength: 1, description: Absent while there is no booking.}
    LedgerPage:
      type: object
      additionalProperties: false
      required: [results, count]
      properties:
        results: {type: array, maxItems: 50, items: {$ref: "#/components/schemas/LedgerEntry"}}
        count: {type: integer, minimum: 0}
    LedgerEntry:
      type: object
      additionalProperties: false
      required: [id, kind, item, bin, quantity, value, booked_by]
      properties:
        id: {type: integer}
        kind: {$ref: "#/components/schemas/Kind"}
        item:
          type: object
          additionalProperties: false
          required: [id, name, storage, unit_cost]
          properties:
            id: {$ref: "#/components/schemas/Id"}
            name: {$ref: "#/components/schemas/Label"}
            storage: {$ref: "#/components/schemas/Zone"}
            unit_cost: {$ref: "#/components/schemas/Cost"}
        bin: {$ref: "#/components/schemas/BinCode"}
        quantity: {$ref: "#/components/schemas/Quantity"}
        value: {type: integer, format: int64, minimum: 1}
        note: {$ref: "#/components/schemas/Note"}
        booked_by: {type: string}
