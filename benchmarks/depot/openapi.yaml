openapi: 3.1.0
info: {title: Parcel depot, version: "1.0"}
servers: [{url: "https://depot.example.com/v1"}]
security: [{apiKey: []}]
paths:
  /status:
    get:
      security: []
      responses:
        "200":
          description: The depot is open.
          content:
            application/json:
              schema:
                type: object
                required: [open]
                properties:
                  open: {type: boolean}
  /senders:
    get:
      responses:
        "200":
          description: Every sender.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Sender"}}
        "401": {$ref: "#/components/responses/Problem"}
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Sender"}
      responses:
        "201":
          description: The new sender.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Sender"}
        "401": {$ref: "#/components/responses/Problem"}
        "409": {$ref: "#/components/responses/Problem"}
        "422": {$ref: "#/components/responses/Problem"}
  /parcels:
    get:
      parameters:
        - {name: size, in: query, schema: {type: integer, minimum: 1, maximum: 25}}
        - {name: cursor, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/State"}}
        - {name: X-Region, in: header, schema: {type: string, pattern: "^[A-Z]{2}$"}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [parcels, next]
                properties:
                  parcels: {type: array, items: {$ref: "#/components/schemas/Parcel"}}
                  next: {type: [string, "null"]}
        "401": {$ref: "#/components/responses/Problem"}
        "422": {$ref: "#/components/responses/Problem"}
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewParcel"}
      responses:
        "201":
          description: The new parcel.
          headers:
            Location: {required: true, schema: {type: string}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Parcel"}
        "401": {$ref: "#/components/responses/Problem"}
        "409": {$ref: "#/components/responses/Problem"}
        "422": {$ref: "#/components/responses/Problem"}
  /parcels/{parcelId}:
    parameters: [{$ref: "#/components/parameters/ParcelId"}]
    get:
      responses:
        "200": {$ref: "#/components/responses/Parcel"}
        "401": {$ref: "#/components/responses/Problem"}
        "404": {$ref: "#/components/responses/Problem"}
        "422": {$ref: "#/components/responses/Problem"}
    patch:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note: {type: [string, "null"], maxLength: 60}
                insured: {type: number, exclusiveMinimum: 0, maximum: 5000}
      responses:
        "200": {$ref: "#/components/responses/Parcel"}
        "401": {$ref: "#/components/responses/Problem"}
        "404": {$ref: "#/components/responses/Problem"}
        "422": {$ref: "#/components/responses/Problem"}
    delete:
      security: [{apiKey: [manager]}]
      responses:
        "204": {description: Removed.}
        "401": {$ref: "#/components/responses/Problem"}
        "403": {$ref: "#/components/responses/Problem"}
        "404": {$ref: "#/components/responses/Problem"}
        "422": {$ref: "#/components/responses/Problem"}
  /parcels/{parcelId}/dispatch:
    parameters: [{$ref: "#/components/parameters/ParcelId"}]
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [day]
              properties:
                day: {type: string, format: date}
      responses:
        "200": {$ref: "#/components/responses/Parcel"}
        "401": {$ref: "#/components/responses/Problem"}
        "404": {$ref: "#/components/responses/Problem"}
        "409": {$ref: "#/components/responses/Problem"}
        "422": {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-Api-Key}
  parameters:
    ParcelId: {name: parcelId, in: path, required: true, schema: {type: string, pattern: "^P[0-9]{4}$"}}
  responses:
    Parcel:
      description: One parcel.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Parcel"}
    Problem:
      description: Why the request was refused.
      content:
        application/problem+json:
          schema:
            type: object
            required: [title, status]
            properties:
              title: {type: string}
              status: {type: integer}
  schemas:
    State: {type: string, enum: [held, dispatched]}
    Sender:
      type: object
      required: [email, name]
      properties:
        id: {type: integer, readOnly: true}
        email: {type: string, format: email}
        name: {type: string, minLength: 2, maxLength: 30}
    Address:
      type: object
      additionalProperties: false
      required: [city, postcode]
      properties:
        city: {type: string, minLength: 1}
        postcode: {type: string, pattern: "^[0-9]{5}$"}
    Item:
      type: object
      required: [name, grams]
      properties:
        name: {type: string}
        grams: {type: integer, minimum: 10, maximum: 20000, multipleOf: 10}
    Payment:
      oneOf:
        - type: object
          required: [method, last4]
          properties:
            method: {const: card}
            last4: {type: string, pattern: "^[0-9]{4}$"}
        - type: object
          required: [method, days]
          properties:
            method: {const: invoice}
            days: {type: integer, minimum: 7, maximum: 60}
    NewParcel:
      type: object
      required: [barcode, senderId, to, items, payment]
      properties:
        barcode: {type: string, pattern: "^[A-Z]{2}[0-9]{6}$"}
        senderId: {type: integer, minimum: 1}
        to: {$ref: "#/components/schemas/Address"}
        items: {type: array, minItems: 1, maxItems: 5, items: {$ref: "#/components/schemas/Item"}}
        payment: {$ref: "#/components/schemas/Payment"}
        fragile: {type: boolean}
        labels: {type: array, uniqueItems: true, items: {type: string}}
    Parcel:
      allOf:
        - $ref: "#/components/schemas/NewParcel"
        - type: object
          required: [id, state, note, receivedAt]
          properties:
            id: {type: string}
            state: {$ref: "#/components/schemas/State"}
            note: {type: [string, "null"], maxLength: 60}
            insured: {type: number, exclusiveMinimum: 0}
            receivedAt: {type: string, format: date-time}
