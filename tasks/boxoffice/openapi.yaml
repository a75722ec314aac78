openapi: 3.0.3
info:
  title: Box office
  version: 2.3.0
  description: >-
    Shows, orders and tickets for a small group of venues. Amounts are in euro cents.
    Kiosks, scanners and promoters' accounting systems are built against this document and are
    seldom updated. Within version 2, an existing operation gains no new status code, error code,
    enum value or response field, and every stated bound holds.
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
  /venues:
    get:
      summary: List the venues
      security: []
      responses:
        "200":
          description: Every venue.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/VenueList"}
  /shows:
    get:
      summary: List shows by date
      security: []
      parameters:
        - name: status
          in: query
          schema: {$ref: "#/components/schemas/ShowStatus"}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: One page of shows.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ShowPage"}
        "400": {$ref: "#/components/responses/Invalid"}
    post:
      summary: Put a show on sale
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewShow"}
      responses:
        "201":
          description: The new show.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Show"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /shows/{id}:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Read a show
      security: []
      responses:
        "200":
          description: The show.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Show"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      summary: Change a show
      description: Orders keep the price at which they were placed.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ShowChanges"}
      responses:
        "200":
          description: The show after the change.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Show"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /shows/{id}/cancel:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    post:
      summary: Cancel a show
      description: Its tickets become void, and their buyers are told by mail.
      responses:
        "200":
          description: The cancelled show.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Show"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: It was cancelled before.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [show_cancelled]}
                  message: {type: string}
  /shows/{id}/availability:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Count a show's seats
      security: []
      responses:
        "200":
          description: The seats sold and left.
          headers:
            ETag:
              description: Differs whenever the figures do. Kiosks compare it to decide whether to redraw.
              schema: {type: string}
            Cache-Control:
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Availability"}
        "404": {$ref: "#/components/responses/NotFound"}
  /orders:
    post:
      summary: Buy tickets
      description: The card is charged, and the tickets are mailed to the buyer.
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
        "409":
          description: The show is cancelled or has too few seats left.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [show_cancelled, sold_out]}
                  message: {type: string}
  /orders/{id}:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Read an order
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /orders/{id}/refund:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    post:
      summary: Refund an order in full
      responses:
        "200":
          description: The refunded order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: It was refunded before.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [already_refunded]}
                  message: {type: string}
  /orders/{id}/resend:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    post:
      summary: Ask for an order's tickets to be mailed again
      responses:
        "202":
          description: The request was taken.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Resend"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The tickets cannot be sent. The message says why.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [not_sendable]}
                  message: {type: string}
  /tickets/{id}/scan:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    post:
      summary: Admit a ticket's holder
      responses:
        "200":
          description: The ticket after the scan.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Ticket"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The ticket admits nobody.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [ticket_used, ticket_void]}
                  message: {type: string}
  /shows/{id}/settlement:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Work out what a show's promoter is owed
      responses:
        "200":
          description: The takings so far.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Settlement"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /activity:
    get:
      summary: List what happened, latest first
      parameters:
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: One page of events.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EventPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    bearerAuth: {type: http, scheme: bearer}
  parameters:
    Id:
      name: id
      in: path
      required: true
      schema: {type: integer, minimum: 1}
    Limit:
      name: limit
      in: query
      schema: {type: integer, minimum: 1, maximum: 100, default: 20}
    Offset:
      name: offset
      in: query
      schema: {type: integer, minimum: 0, maximum: 100000, default: 0}
  responses:
    Invalid:
      description: The request cannot be carried out as it was sent. The message says why.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/InvalidRequest"}
    Unauthorized:
      description: The token is missing or wrong.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [unauthorized]}
              message: {type: string}
    NotFound:
      description: Nothing has that id.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [not_found]}
              message: {type: string}
  schemas:
    Health:
      type: object
      additionalProperties: false
      required: [status]
      properties:
        status: {type: string, enum: [ok]}
    InvalidRequest:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: {type: string, enum: [invalid_request]}
        message: {type: string}
        field: {type: string, description: The field or parameter at fault where there is just one.}
    Venue:
      type: object
      additionalProperties: false
      required: [id, name, address, capacity]
      properties:
        id: {type: integer}
        name: {type: string}
        address: {type: string}
        capacity: {type: integer, minimum: 1}
    VenueList:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Venue"}}
    ShowStatus:
      type: string
      enum: [on_sale, cancelled]
    NewShow:
      type: object
      additionalProperties: false
      required: [venue_id, title, date, price_cents]
      properties:
        venue_id: {type: integer, minimum: 1, maximum: 1000000}
        title: {type: string, minLength: 1, maxLength: 80}
        date: {type: string, format: date}
        price_cents: {type: integer, minimum: 0, maximum: 50000}
    ShowChanges:
      type: object
      additionalProperties: false
      properties:
        venue_id: {type: integer, minimum: 1, maximum: 1000000}
        title: {type: string, minLength: 1, maxLength: 80}
        date: {type: string, format: date}
        price_cents: {type: integer, minimum: 0, maximum: 50000}
    Show:
      type: object
      additionalProperties: false
      required: [id, venue_id, title, date, price_cents, status]
      properties:
        id: {type: integer}
        venue_id: {type: integer}
        title: {type: string, minLength: 1, maxLength: 80}
        date: {type: string, format: date}
        price_cents: {type: integer, minimum: 0, maximum: 50000}
        status: {$ref: "#/components/schemas/ShowStatus"}
    ShowPage:
      type: object
      additionalProperties: false
      required: [items, total]
      properties:
        items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Show"}}
        total: {type: integer, minimum: 0}
    Availability:
      type: object
      additionalProperties: false
      required: [show_id, capacity, sold, left, price_cents, bookable]
      properties:
        show_id: {type: integer}
        capacity: {type: integer, minimum: 1}
        sold: {type: integer, minimum: 0}
        left: {type: integer, minimum: 0}
        price_cents: {type: integer, minimum: 0, maximum: 50000}
        bookable: {type: boolean}
    NewOrder:
      type: object
      additionalProperties: false
      required: [show_id, name, email, quantity]
      properties:
        show_id: {type: integer, minimum: 1, maximum: 1000000}
        name: {type: string, minLength: 1, maxLength: 60}
        email: {type: string, format: email, maxLength: 120}
        quantity: {type: integer, minimum: 1, maximum: 8}
    Order:
      type: object
      additionalProperties: false
      required: [id, show_id, name, email, total_cents, status, placed_at, tickets]
      properties:
        id: {type: integer}
        show_id: {type: integer}
        name: {type: string, minLength: 1, maxLength: 60}
        email: {type: string, maxLength: 120}
        total_cents: {type: integer, minimum: 0}
        status:
          type: string
          minLength: 1
          description: >-
            For display at the counter, such as `paid` or `refunded`. Other values may appear in
            this field; show them as they are.
        placed_at: {type: string, format: date-time}
        tickets: {type: array, minItems: 1, maxItems: 8, items: {$ref: "#/components/schemas/Ticket"}}
    Ticket:
      type: object
      additionalProperties: false
      required: [id, order_id, status]
      properties:
        id: {type: integer}
        order_id: {type: integer}
        status: {type: string, enum: [valid, used, void]}
    Resend:
      type: object
      additionalProperties: false
      required: [order_id, email]
      properties:
        order_id: {type: integer}
        email: {type: string, maxLength: 120}
    Settlement:
      type: object
      additionalProperties: false
      required: [show_id, gross_cents, refunded_cents, commission_cents, payout_cents, lines]
      properties:
        show_id: {type: integer}
        gross_cents: {type: integer, minimum: 0}
        refunded_cents: {type: integer, minimum: 0}
        commission_cents: {type: integer, minimum: 0}
        payout_cents: {type: integer, minimum: 0}
        lines: {type: array, items: {$ref: "#/components/schemas/SettlementLine"}}
    SettlementLine:
      type: object
      additionalProperties: false
      required: [id, placed_at, quantity, total_cents, status]
      properties:
        id: {type: integer}
        placed_at: {type: string, format: date-time}
        quantity: {type: integer, minimum: 1, maximum: 8}
        total_cents: {type: integer, minimum: 0}
        status:
          type: string
          enum: [paid, refunded]
          description: Whether the money is still with us or has gone back.
    Event:
      type: object
      additionalProperties: false
      required: [id, kind, subject, show_id, order_id, at]
      properties:
        id: {type: integer}
        kind:
          type: string
          enum: [show_created, show_changed, show_cancelled, order_placed, order_refunded]
        subject:
          type: string
          minLength: 1
          maxLength: 100
          description: What the event is about, as one line of the duty manager's board.
        show_id: {type: integer}
        order_id: {type: integer, nullable: true}
        at: {type: string, format: date-time}
    EventPage:
      type: object
      additionalProperties: false
      required: [items, total]
      properties:
        items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Event"}}
        total: {type: integer, minimum: 0}
