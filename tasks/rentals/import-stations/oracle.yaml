# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
openapi: 3.1.0
info:
  title: Bike hire
  version: 1.7.0
  description: >-
    The stations, bikes and rides of a docked hire scheme. Stations are public. Everything else
    needs the token of a rider, a mechanic or an admin. Errors are RFC 9457 problem details.
security:
  - accessToken: []
paths:
  /stations:
    get:
      summary: List stations with their free bikes and docks
      security: []
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page of stations.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Station"}}
                  nextCursor: {$ref: "#/components/schemas/NextCursor"}
        "400": {$ref: "#/components/responses/BadRequest"}
    post:
      summary: Open an empty station (admins)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewStation"}
      responses:
        "201": {$ref: "#/components/responses/Station"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
  /stations/import:
    post:
      summary: Open several stations, all or none (admins)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [csv]
              properties:
                csv: {type: string, description: "One station a line: name,lat,lon,docks."}
      responses:
        "201":
          description: The new stations, in the order of their lines.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Station"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
  /stations/{id}:
    get:
      summary: Fetch one station
      security: []
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200": {$ref: "#/components/responses/Station"}
        "404": {$ref: "#/components/responses/NotFound"}
  /bikes:
    get:
      summary: List the fleet (mechanics and admins)
      parameters:
        - name: status
          in: query
          schema: {$ref: "#/components/schemas/BikeStatus"}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page of bikes.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Bike"}}
                  nextCursor: {$ref: "#/components/schemas/NextCursor"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
  /bikes/{id}/inspection:
    put:
      summary: Record the inspection of a docked bike (mechanics and admins)
      parameters:
        - $ref: "#/components/parameters/Id"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [status]
              properties:
                status: {type: string, enum: [available, broken]}
      responses:
        "200":
          description: The inspected bike.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Bike"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
  /rides:
    get:
      summary: List your rides (for an admin, everyone's)
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page of rides, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Ride"}}
                  nextCursor: {$ref: "#/components/schemas/NextCursor"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Hire an available bike
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [bikeId]
              properties:
                bikeId: {type: integer, minimum: 1, maximum: 999999}
      responses:
        "201": {$ref: "#/components/responses/Ride"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
  /rides/{id}:
    get:
      summary: Fetch a ride (its rider and admins)
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200": {$ref: "#/components/responses/Ride"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
  /rides/{id}/return:
    post:
      summary: Dock the bike and settle the fare (its rider and admins)
      parameters:
        - $ref: "#/components/parameters/Id"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [stationId]
              properties:
                stationId: {type: integer, minimum: 1, maximum: 999999}
      responses:
        "200": {$ref: "#/components/responses/Ride"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
components:
  securitySchemes:
    accessToken: {type: http, scheme: bearer}
  parameters:
    Id:
      name: id
      in: path
      required: true
      description: Anything but a known number is answered with 404.
      schema: {type: integer}
    Limit:
      name: limit
      in: query
      schema: {type: integer, minimum: 1, maximum: 100, default: 20}
    Cursor:
      name: cursor
      in: query
      description: The nextCursor of the page before. Any other text is answered with 400.
      schema: {type: string}
  responses:
    Station:
      description: The station.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Station"}
    Ride:
      description: The ride.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Ride"}
    BadRequest:
      description: The query is not valid, or the body is not JSON.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unauthorized:
      description: The token is missing or unknown.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Forbidden:
      description: The caller has the wrong role, or the ride is someone else's.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: Nothing has this id.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Conflict:
      description: The bike is hired or broken, the ride has ended, or the station is full.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Invalid:
      description: A field breaks its rule, or names an unknown bike or station.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/InvalidFields"}
  schemas:
    NextCursor:
      type: [string, "null"]
      description: Null on the last page.
    NewStation:
      type: object
      required: [name, lat, lon, docks]
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        lat: {type: number, minimum: -90, maximum: 90}
        lon: {type: number, minimum: -180, maximum: 180}
        docks: {type: integer, minimum: 1, maximum: 80}
    Station:
      type: object
      required: [id, name, lat, lon, docks, bikesAvailable, docksFree]
      properties:
        id: {type: integer}
        name: {type: string}
        lat: {type: number}
        lon: {type: number}
        docks: {type: integer}
        bikesAvailable: {type: integer, minimum: 0}
        docksFree: {type: integer, minimum: 0}
    BikeStatus:
      type: string
      enum: [available, hired, broken]
    Bike:
      type: object
      required: [id, status, stationId, inspectedAt]
      properties:
        id: {type: integer}
        status: {$ref: "#/components/schemas/BikeStatus"}
        stationId: {type: [integer, "null"], description: Null while hired.}
        inspectedAt: {type: [string, "null"], format: date-time}
    Ride:
      type: object
      description: The last three fields are null until the bike is returned.
      required: [id, bikeId, fromStationId, startedAt, toStationId, endedAt, farePence]
      properties:
        id: {type: integer}
        bikeId: {type: integer}
        fromStationId: {type: integer}
        startedAt: {type: string, format: date-time}
        toStationId: {type: [integer, "null"]}
        endedAt: {type: [string, "null"], format: date-time}
        farePence: {type: [integer, "null"]}
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
    InvalidFields:
      type: object
      required: [title, status, detail, invalidParams]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        invalidParams:
          type: array
          items:
            type: object
            required: [name, reason]
            properties:
              name: {type: string}
              reason: {type: string}
