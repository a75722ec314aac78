openapi: 3.0.3
info:
  title: Fleet
  version: 2.6.0
  description: |
    The vans and lorries of a regional carrier, the people who drive them, and the trips they make.
    It is used by the dispatch desk, the drivers' phone app, the screens in the depot yards, the
    workshop and the insurer.

    **Compatibility.** Several of these clients are generated from this document and are seldom
    updated, so within version 2 an existing operation gains no new status, error code, enum value
    or response field, and every type, pattern and bound stated here holds. Responses may gain
    headers, and the wording of text meant for people may change.

    Times are in UTC and distances in whole kilometres. Unknown fields of a request are ignored.
tags:
  - name: Vehicles
    description: What the carrier owns or leases. Each vehicle is based at one depot.
  - name: Defects
    description: Faults found on the daily walk-round check, and their repair.
  - name: Drivers
    description: Everyone who may move a vehicle, on the road or in the yard.
  - name: Trips
    description: A vehicle's time away from its depot, from the gate and back.
  - name: Views
    description: Read-only views of the same records, each made for one kind of client.
security:
  - apiKey: []
paths:
  /health:
    get:
      operationId: getHealth
      summary: Check that the service is up
      description: For load balancers. It needs no key.
      security: []
      responses:
        "200":
          description: It is up.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [status]
                properties:
                  status: {type: string, enum: [ok]}
  /vehicles:
    get:
      operationId: listVehicles
      tags: [Vehicles]
      summary: List the fleet
      description: |
        Vehicles come in the order in which they joined the fleet. The dispatch desk asks for
        `status=available` to fill its picker when a trip is being planned.
      parameters:
        - name: status
          in: query
          description: Only vehicles in this state.
          schema: {$ref: "#/components/schemas/VehicleStatus"}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of vehicles.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [items, total]
                properties:
                  items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Vehicle"}}
                  total: {$ref: "#/components/schemas/Total"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      operationId: addVehicle
      tags: [Vehicles]
      summary: Add a vehicle to the fleet
      description: |
        The vehicle can be sent out at once. No two vehicles of the fleet have the same plate; the
        plate of one that has been removed may be used again.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [plate, make, model, depot, odometer_km]
              properties:
                plate: {$ref: "#/components/schemas/Plate"}
                make: {type: string, minLength: 1, maxLength: 30, example: Ford}
                model: {type: string, minLength: 1, maxLength: 30, example: Transit 350}
                depot: {$ref: "#/components/schemas/DepotCode"}
                odometer_km: {$ref: "#/components/schemas/OdometerReading"}
      responses:
        "201":
          description: The vehicle was added.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Vehicle"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409":
          description: A vehicle of the fleet already has this plate.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [plate_taken]}
                  message: {$ref: "#/components/schemas/Message"}
  /vehicles/{vehicle_id}:
    parameters:
      - $ref: "#/components/parameters/VehicleId"
    get:
      operationId: getVehicle
      tags: [Vehicles]
      summary: Get a vehicle
      description: Its status and its count of open defects are worked out when you ask.
      responses:
        "200":
          description: The vehicle.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Vehicle"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updateVehicle
      tags: [Vehicles]
      summary: Move a vehicle to another depot, or correct its odometer
      description: |
        Fields that are left out keep their values. The odometer may be set back, as it is when an
        instrument cluster has been replaced.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                depot: {$ref: "#/components/schemas/DepotCode"}
                odometer_km: {$ref: "#/components/schemas/OdometerReading"}
      responses:
        "200":
          description: The vehicle after the change.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Vehicle"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/VehicleUnavailable"}
    delete:
      operationId: deleteVehicle
      tags: [Vehicles]
      summary: Remove a vehicle from the fleet
      description: For one that was sold, scrapped or handed back. It must not be out on a trip.
      responses:
        "204":
          description: The vehicle is no longer part of the fleet.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/VehicleUnavailable"}
  /vehicles/{vehicle_id}/defects:
    parameters:
      - $ref: "#/components/parameters/VehicleId"
    get:
      operationId: listDefects
      tags: [Defects]
      summary: List a vehicle's defects
      description: Open and resolved alike, oldest first. The workshop prints this as a job card.
      responses:
        "200":
          description: All of the vehicle's defects.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Defect"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      operationId: reportDefect
      tags: [Defects]
      summary: Report a defect
      description: |
        A dangerous defect takes the vehicle off the road until it is resolved. If the vehicle is
        out on a trip, that happens when the trip finishes.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [severity, description]
              properties:
                severity: {$ref: "#/components/schemas/Severity"}
                description: {type: string, minLength: 1, maxLength: 140}
      responses:
        "201":
          description: The defect was recorded.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Defect"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /defects/{defect_id}/resolve:
    post:
      operationId: resolveDefect
      tags: [Defects]
      summary: Sign a defect off as repaired
      description: This cannot be undone. If the fault comes back, report it again.
      parameters:
        - {name: defect_id, in: path, required: true, schema: {type: integer}}
      responses:
        "200":
          description: The defect, with the time of its repair.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Defect"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: It had been signed off before.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [already_resolved]}
                  message: {$ref: "#/components/schemas/Message"}
  /drivers:
    get:
      operationId: listDrivers
      tags: [Drivers]
      summary: List drivers
      description: In the order in which they joined, with those who have left.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of drivers.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [items, total]
                properties:
                  items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Driver"}}
                  total: {$ref: "#/components/schemas/Total"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      operationId: addDriver
      tags: [Drivers]
      summary: Take on a driver
      description: |
        Yard staff are added without a licence number, and cannot start a trip. Someone who comes
        back after leaving is added afresh.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, depot]
              properties:
                name: {type: string, minLength: 1, maxLength: 60}
                depot: {$ref: "#/components/schemas/DepotCode"}
                phone: {type: string, nullable: true, pattern: '^\+[0-9]{7,15}$'}
                licence_number: {type: string, nullable: true, pattern: "^[A-Z0-9]{5,18}$"}
      responses:
        "201":
          description: The driver was added.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Driver"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409":
          description: An active driver has the same licence number.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [licence_taken]}
                  message: {$ref: "#/components/schemas/Message"}
  /drivers/{driver_id}:
    parameters:
      - {name: driver_id, in: path, required: true, schema: {type: integer}}
    get:
      operationId: getDriver
      tags: [Drivers]
      summary: Get a driver
      description: Drivers who have left can be looked up too, as old trips refer to them.
      responses:
        "200":
          description: The driver.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Driver"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      operationId: offboardDriver
      tags: [Drivers]
      summary: Record that a driver has left
      description: The driver becomes inactive and can start no more trips. It is safe to repeat.
      responses:
        "204":
          description: The driver is inactive.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The driver is out on a trip.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [driver_unavailable]}
                  message: {$ref: "#/components/schemas/Message"}
  /trips:
    get:
      operationId: listTrips
      tags: [Trips]
      summary: List trips
      description: Running and finished trips, the latest to start first.
      parameters:
        - name: vehicle_id
          in: query
          description: Only the trips of this vehicle. An unknown vehicle has none.
          schema: {$ref: "#/components/schemas/Id"}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of trips.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [items, total]
                properties:
                  items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Trip"}}
                  total: {$ref: "#/components/schemas/Total"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      operationId: startTrip
      tags: [Trips]
      summary: Send a vehicle out
      description: |
        The vehicle must be available. The driver must be active, have a licence on file and not be
        out already, but need not belong to the vehicle's depot.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [vehicle_id, driver_id, destination]
              properties:
                vehicle_id: {$ref: "#/components/schemas/Id"}
                driver_id: {$ref: "#/components/schemas/Id"}
                destination: {type: string, minLength: 1, maxLength: 80}
      responses:
        "201":
          description: The trip has started.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Trip"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The vehicle or the driver cannot go out. The message says why.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [vehicle_unavailable, driver_unavailable]}
                  message: {$ref: "#/components/schemas/Message"}
  /trips/{trip_id}:
    get:
      operationId: getTrip
      tags: [Trips]
      summary: Get a trip
      description: The customer portal calls this to show where a delivery has got to.
      parameters:
        - $ref: "#/components/parameters/TripId"
      responses:
        "200":
          description: The trip.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Trip"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /trips/{trip_id}/finish:
    post:
      operationId: finishTrip
      tags: [Trips]
      summary: Book a vehicle back in
      description: The distance is added to the vehicle's odometer, and the driver is free again.
      parameters:
        - $ref: "#/components/parameters/TripId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [distance_km]
              properties:
                distance_km: {type: integer, minimum: 0, maximum: 5000}
      responses:
        "200":
          description: The finished trip.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Trip"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The trip had finished before.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [already_finished]}
                  message: {$ref: "#/components/schemas/Message"}
  /depots/{code}/board:
    get:
      operationId: getBoard
      tags: [Views]
      summary: Get a depot's yard board
      description: |
        What the e-paper screen at the gate shows: the depot's vehicles, the available ones first.
        Every successful answer is a 200 with the whole board. The oldest screens go blank on
        anything else, although their modems add `If-None-Match` to requests unasked.
      parameters:
        - name: code
          in: path
          required: true
          description: The depot's code, such as `LDS`.
          schema: {type: string}
      responses:
        "200":
          description: The board.
          headers:
            ETag:
              required: true
              description: Changes when the board does, so that a screen knows when to redraw.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Board"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /activity:
    get:
      operationId: listActivity
      tags: [Views]
      summary: Read what has happened
      description: |
        Newest first. The duty manager's pager gateway follows this feed. An event may refer to a
        vehicle that has since been removed.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of events.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [items, total]
                properties:
                  items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Event"}}
                  total: {$ref: "#/components/schemas/Total"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /exports/journeys:
    get:
      operationId: exportJourneys
      tags: [Views]
      summary: Export finished trips for the insurer
      description: |
        The latest to start comes first. The insurer loads these every night to price the policy,
        and rejects a whole page if one of its records is malformed.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of journeys.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [items, total]
                properties:
                  items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Journey"}}
                  total: {$ref: "#/components/schemas/Total"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-Api-Key}
  parameters:
    Limit:
      name: limit
      in: query
      description: The most records to return.
      schema: {type: integer, minimum: 1, maximum: 100, default: 25}
    Offset:
      name: offset
      in: query
      description: How many records to skip. Past the end, the page is empty.
      schema: {type: integer, minimum: 0, maximum: 1000000, default: 0}
    VehicleId: {name: vehicle_id, in: path, required: true, schema: {type: integer}}
    TripId: {name: trip_id, in: path, required: true, schema: {type: string}}
  headers:
    Location:
      required: true
      description: The path of the new record.
      schema: {type: string}
  responses:
    Invalid:
      description: The request cannot be accepted as it is. The message says what to change.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [invalid_request]}
              message: {$ref: "#/components/schemas/Message"}
    Unauthorized:
      description: The key is missing or wrong.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [unauthorized]}
              message: {$ref: "#/components/schemas/Message"}
    NotFound:
      description: A record that the request names is not there.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [not_found]}
              message: {$ref: "#/components/schemas/Message"}
    VehicleUnavailable:
      description: The vehicle cannot be changed at present, as when it is out on a trip.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [vehicle_unavailable]}
              message: {$ref: "#/components/schemas/Message"}
  schemas:
    Id: {type: integer, minimum: 1, maximum: 2147483647}
    Total:
      type: integer
      minimum: 0
      description: How many records there are on all pages together.
    Message:
      type: string
      description: A sentence for people. Programs should go by the code.
    Plate:
      type: string
      description: The registration mark, in capitals, as it is written on the vehicle.
      pattern: "^[A-Z0-9][A-Z0-9 ]{1,9}$"
      example: YD21 KLM
    DepotCode:
      type: string
      description: Leeds, Manchester or Newcastle.
      enum: [LDS, MAN, NCL]
    OdometerReading: {type: integer, minimum: 0, maximum: 2000000}
    VehicleLabel:
      type: string
      description: How people know the vehicle. Show it as it is, and do not parse it.
      minLength: 1
      maxLength: 160
    VehicleStatus:
      type: string
      description: |
        - `available`: in the yard, and can be sent out.
        - `on_trip`: away from the depot.
        - `off_road`: may not be driven, for instance because of a dangerous defect.
      enum: [available, on_trip, off_road]
    Vehicle:
      type: object
      additionalProperties: false
      required: [id, plate, make, model, label, depot, odometer_km, status, open_defects]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        plate: {$ref: "#/components/schemas/Plate"}
        make: {type: string, minLength: 1, maxLength: 30}
        model: {type: string, minLength: 1, maxLength: 30}
        label: {$ref: "#/components/schemas/VehicleLabel"}
        depot: {$ref: "#/components/schemas/DepotCode"}
        odometer_km:
          type: integer
          minimum: 0
          description: The last reading that was entered, plus the trips finished since.
        status: {$ref: "#/components/schemas/VehicleStatus"}
        open_defects:
          type: integer
          minimum: 0
          description: Defects of any severity that have not been resolved.
    Severity:
      type: string
      description: |
        - `minor`: to be put right at the next service.
        - `major`: to be put right soon; the vehicle may still be driven.
        - `dangerous`: the vehicle may not be driven.
      enum: [minor, major, dangerous]
    Defect:
      type: object
      additionalProperties: false
      required: [id, vehicle_id, severity, description, reported_at, resolved_at]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        vehicle_id: {$ref: "#/components/schemas/Id"}
        severity: {$ref: "#/components/schemas/Severity"}
        description: {type: string, minLength: 1, maxLength: 140}
        reported_at: {type: string, format: date-time}
        resolved_at:
          type: string
          format: date-time
          nullable: true
          description: Null while the defect is open.
    Driver:
      type: object
      additionalProperties: false
      required: [id, name, depot, phone, licence_number, active]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        name: {type: string, minLength: 1, maxLength: 60}
        depot: {$ref: "#/components/schemas/DepotCode"}
        phone:
          type: string
          nullable: true
          pattern: '^\+[0-9]{7,15}$'
          description: In international form. Null if none is on file.
        licence_number:
          type: string
          nullable: true
          pattern: "^[A-Z0-9]{5,18}$"
          description: Null if none is on file.
        active:
          type: boolean
          description: False once the driver has left.
    TripReference:
      type: string
      description: Printed as a numeric barcode on delivery notes, and keyed in on the phone line.
      pattern: "^TR-[0-9]{6,}$"
      example: TR-000042
    Trip:
      type: object
      additionalProperties: false
      required:
        - id
        - vehicle_id
        - vehicle_label
        - driver_id
        - driver_name
        - destination
        - started_at
        - finished_at
        - distance_km
      properties:
        id: {$ref: "#/components/schemas/TripReference"}
        vehicle_id: {$ref: "#/components/schemas/Id"}
        vehicle_label: {$ref: "#/components/schemas/VehicleLabel"}
        driver_id: {$ref: "#/components/schemas/Id"}
        driver_name: {type: string, minLength: 1, maxLength: 60}
        destination: {type: string, minLength: 1, maxLength: 80}
        started_at: {type: string, format: date-time}
        finished_at:
          type: string
          format: date-time
          nullable: true
          description: Null while the trip is running.
        distance_km:
          type: integer
          minimum: 0
          maximum: 5000
          nullable: true
          description: Null while the trip is running.
    Board:
      type: object
      additionalProperties: false
      required: [depot, free_bays, rows]
      properties:
        depot: {type: string, description: "The depot's name, for the heading."}
        free_bays:
          type: integer
          minimum: 0
          description: Parking bays with no vehicle in them. Zero when the yard is full or overfull.
        rows:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [vehicle_id, label, status, remark]
            properties:
              vehicle_id: {$ref: "#/components/schemas/Id"}
              label: {$ref: "#/components/schemas/VehicleLabel"}
              status: {$ref: "#/components/schemas/VehicleStatus"}
              remark:
                type: string
                nullable: true
                description: Who has the vehicle and where, or what is wrong with it.
    Event:
      type: object
      additionalProperties: false
      required: [id, kind, summary, at, vehicle_id, driver_id]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        kind:
          type: string
          enum:
            - vehicle_added
            - vehicle_updated
            - vehicle_removed
            - driver_joined
            - driver_left
            - trip_started
            - trip_finished
            - defect_reported
            - defect_resolved
        summary:
          type: string
          minLength: 1
          maxLength: 200
          description: One sentence, which always fits a pager message of 200 characters.
        at: {type: string, format: date-time}
        vehicle_id: {type: integer, nullable: true, description: Null if it is about no vehicle.}
        driver_id: {type: integer, nullable: true, description: Null if it is about no driver.}
    Journey:
      type: object
      description: A finished trip, in the insurer's terms. Every field has a value.
      additionalProperties: false
      required: [reference, date, registration, operator, distance_km, band]
      properties:
        reference: {$ref: "#/components/schemas/TripReference"}
        date: {type: string, format: date, description: The day on which it started.}
        registration:
          type: string
          pattern: "^[A-Z0-9]{1,10}$"
          description: The plate without its spaces.
        operator:
          type: string
          pattern: "^[A-Z0-9]{5,18}$"
          description: Who drove, by licence number.
        distance_km: {type: integer, minimum: 0, maximum: 5000}
        band:
          type: string
          enum: [local, long_haul]
          description: A journey of 300 km or more is long haul.
