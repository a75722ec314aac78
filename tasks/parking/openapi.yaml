openapi: 3.0.3
info:
  title: Parking
  version: 2.3.0
  description: >-
    Car parks and the stays that their barriers record.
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
  /car-parks:
    get:
      summary: List the car parks by name
      responses:
        "200":
          description: Every car park.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/CarPark"}}
        "403": {$ref: "#/components/responses/Forbidden"}
    post:
      summary: Add a car park
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewCarPark"}
      responses:
        "201":
          description: It was added.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CarPark"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
  /car-parks/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read a car park
      responses:
        "200":
          description: The car park.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CarPark"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
  /car-parks/{id}/takings:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Add up a car park's fees
      responses:
        "200":
          description: Its takings so far.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Takings"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
  /stays:
    get:
      summary: List stays, newest first
      parameters:
        - {name: state, in: query, schema: {type: string, enum: [parked, finished]}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: The stays.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Stay"}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      summary: Record that a car arrived
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Arrival"}
      responses:
        "201":
          description: The stay has begun.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Stay"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
  /stays/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read a stay
      responses:
        "200":
          description: The stay.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Stay"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
  /stays/{id}/departure:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Record that a car left, and work out its fee
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Departure"}
      responses:
        "200":
          description: The finished stay.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Stay"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
components:
  securitySchemes:
    bearerAuth: {type: http, scheme: bearer}
  parameters:
    Id:
      name: id
      in: path
      required: true
      schema: {type: integer, minimum: 1, maximum: 1000000000}
  responses:
    Forbidden:
      description: The token is missing, or is not an operator's.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: There is no such car park or stay.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Conflict:
      description: It disagrees with what is recorded.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Invalid:
      description: The request is not valid.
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
      required: [message]
      properties:
        message: {type: string}
    NewCarPark:
      type: object
      additionalProperties: false
      required: [name, spaces, hourly_rate]
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        spaces: {type: integer, minimum: 1, maximum: 5000}
        hourly_rate: {type: number, minimum: 0, maximum: 100}
        free_minutes: {type: integer, minimum: 0, maximum: 240, default: 0}
    Arrival:
      type: object
      additionalProperties: false
      required: [car_park_id, plate, entered_at]
      properties:
        car_park_id: {type: integer, minimum: 1, maximum: 1000000000}
        plate: {type: string, minLength: 2, maxLength: 10}
        entered_at: {type: string, format: date-time}
    Departure:
      type: object
      additionalProperties: false
      required: [left_at]
      properties:
        left_at: {type: string, format: date-time}
    CarPark:
      type: object
      additionalProperties: false
      required: [id, name, spaces, hourly_rate, free_period]
      properties:
        id: {type: integer}
        name: {type: string}
        spaces: {type: integer}
        hourly_rate: {type: number, description: In pounds.}
        free_period: {type: number, description: In seconds. A stay no longer than this is free.}
    Stay:
      type: object
      additionalProperties: false
      required: [id, car_park_id, plate, entered_at, left_at, duration, fee]
      properties:
        id: {type: integer}
        car_park_id: {type: integer}
        plate: {type: string}
        entered_at: {type: string, format: date-time}
        left_at: {type: string, format: date-time, nullable: true}
        duration: {type: number, nullable: true, description: In seconds.}
        fee: {type: number, nullable: true, description: In pounds.}
    Takings:
      type: object
      additionalProperties: false
      required: [car_park_id, parked, finished, total]
      properties:
        car_park_id: {type: integer}
        parked: {type: integer}
        finished: {type: integer}
        total: {type: number, description: In pounds.}
