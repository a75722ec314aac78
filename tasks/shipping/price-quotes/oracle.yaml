# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
openapi: 3.0.3
info:
  title: Shipping
  version: 2.1.0
  description: >-
    Book parcels with the carrier and follow their scans. Warehouses and depots send an API key;
    recipients track a parcel with its code alone. Money is in euro cents.
security:
  - apiKey: []
paths:
  /health:
    get:
      summary: Tell a load balancer that the service is up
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
                  status: {type: string}
  /track/{code}:
    get:
      summary: Follow a parcel as its recipient
      security: []
      parameters:
        - name: code
          in: path
          required: true
          description: The code on the label, such as TRK007919.
          schema: {type: string}
      responses:
        "200":
          description: Where the parcel has been, without names or streets.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tracking"}
        "404": {$ref: "#/components/responses/NotFound"}
  /parcels:
    get:
      summary: List parcels, oldest booking first
      parameters:
        - name: status
          in: query
          schema: {$ref: "#/components/schemas/ParcelStatus"}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of parcels, empty past the end.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ParcelPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Book a parcel
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Booking"}
      responses:
        "201":
          description: The parcel, priced and waiting for collection.
          headers:
            Location:
              required: true
              description: The path of the new parcel.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Parcel"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /parcels/{id}:
    parameters:
      - $ref: "#/components/parameters/ParcelId"
    get:
      summary: Fetch one parcel
      responses:
        "200": {$ref: "#/components/responses/Parcel"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /parcels/{id}/recipient:
    parameters:
      - $ref: "#/components/parameters/ParcelId"
    put:
      summary: Send an uncollected parcel elsewhere, at the price already agreed
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Address"}
      responses:
        "200": {$ref: "#/components/responses/Parcel"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /parcels/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/ParcelId"
    post:
      summary: Cancel an uncollected parcel
      responses:
        "200": {$ref: "#/components/responses/Parcel"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /parcels/{id}/events:
    parameters:
      - $ref: "#/components/parameters/ParcelId"
    get:
      summary: List a parcel's scans in the order they came in
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of events, empty before collection.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EventPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      summary: Record a scan of a parcel that is not cancelled
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Scan"}
      responses:
        "201":
          description: The scan is on record as this event.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Event"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /quotes:
    post:
      summary: Price a parcel without booking it
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/QuoteRequest"}
      responses:
        "200":
          description: What the booking would cost.
          content:
            application/json:
              schema:
                type: object
                required: [price_cents]
                properties:
                  price_cents: {type: integer}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-API-Key}
  parameters:
    ParcelId:
      name: id
      in: path
      required: true
      description: An opaque id, such as p-1.
      schema: {type: string}
    Limit:
      name: limit
      in: query
      schema: {type: integer, minimum: 1, maximum: 100, default: 20}
    Offset:
      name: offset
      in: query
      schema: {type: integer, minimum: 0, default: 0}
  responses:
    Parcel:
      description: The parcel as it now stands.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Parcel"}
    Invalid:
      description: The query or the body breaks a rule, which the message names.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: The API key is missing or wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: There is no such parcel.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Conflict:
      description: The parcel's status rules this out.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Service:
      type: string
      enum: [standard, express]
    ScanStatus:
      type: string
      enum: [collected, in_transit, out_for_delivery, delivered]
    ParcelStatus:
      type: string
      enum: [booked, cancelled, collected, in_transit, out_for_delivery, delivered]
    Address:
      type: object
      required: [name, street, city, postcode, country]
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        street: {type: string, minLength: 1, maxLength: 80}
        city: {type: string, minLength: 1, maxLength: 40}
        postcode: {type: string, minLength: 1, maxLength: 10}
        country: {type: string, pattern: "^[A-Z]{2}$"}
    Booking:
      type: object
      required: [service, sender, recipient, weight_grams, declared_value_cents]
      properties:
        service: {$ref: "#/components/schemas/Service"}
        sender: {$ref: "#/components/schemas/Address"}
        recipient: {$ref: "#/components/schemas/Address"}
        weight_grams: {type: integer, minimum: 1, maximum: 30000}
        declared_value_cents:
          type: integer
          minimum: 0
          maximum: 500000
          description: What the contents are insured for; 0 waives the insurance.
    QuoteRequest:
      type: object
      required: [service, sender, recipient, weight_grams]
      properties:
        service: {$ref: "#/components/schemas/Service"}
        sender: {$ref: "#/components/schemas/Address"}
        recipient: {$ref: "#/components/schemas/Address"}
        weight_grams: {type: integer, minimum: 1, maximum: 30000}
        declared_value_cents: {type: integer, minimum: 0, maximum: 500000, nullable: true, default: 0}
    Parcel:
      type: object
      required:
        [id, tracking_code, status, service, sender, recipient, weight_grams,
         declared_value_cents, price_cents, booked_at]
      properties:
        id: {type: string}
        tracking_code: {type: string}
        status: {$ref: "#/components/schemas/ParcelStatus"}
        service: {$ref: "#/components/schemas/Service"}
        sender: {$ref: "#/components/schemas/Address"}
        recipient: {$ref: "#/components/schemas/Address"}
        weight_grams: {type: integer}
        declared_value_cents: {type: integer}
        price_cents: {type: integer}
        booked_at: {type: string, format: date-time}
    ParcelPage:
      type: object
      required: [items, total, limit, offset]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Parcel"}
        total: {type: integer, description: Matches on all pages.}
        limit: {type: integer}
        offset: {type: integer}
    Scan:
      type: object
      required: [status, location, occurred_at]
      properties:
        status: {$ref: "#/components/schemas/ScanStatus"}
        location: {type: string, minLength: 1, maxLength: 60}
        occurred_at: {type: string, format: date-time}
    Event:
      type: object
      required: [id, status, location, occurred_at]
      properties:
        id: {type: integer}
        status: {$ref: "#/components/schemas/ScanStatus"}
        location: {type: string}
        occurred_at: {type: string, format: date-time}
    Events:
      type: array
      items: {$ref: "#/components/schemas/Event"}
    EventPage:
      type: object
      required: [items, total, limit, offset]
      properties:
        items: {$ref: "#/components/schemas/Events"}
        total: {type: integer}
        limit: {type: integer}
        offset: {type: integer}
    Tracking:
      type: object
      required: [status, destination, events]
      properties:
        status: {$ref: "#/components/schemas/ParcelStatus"}
        destination: {type: string, description: The recipient's city.}
        events: {$ref: "#/components/schemas/Events"}
    Error:
      type: object
      required: [error, message]
      properties:
        error: {type: string, enum: [invalid_request, unauthorized, not_found, conflict]}
        message: {type: string, description: For people.}
