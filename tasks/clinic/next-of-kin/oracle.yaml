# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
openapi: 3.1.0
info:
  title: Clinic appointments
  version: 1.2.0
  description: >-
    The appointment book of a small clinic. Every call needs a staff token, whose role is
    reception, clinician or manager; a manager may do everything. Errors follow RFC 9457.
servers:
  - url: /v1
security:
  - staffToken: []
paths:
  /clinicians:
    get:
      summary: List the clinicians
      parameters:
        - name: discipline
          in: query
          schema: {$ref: "#/components/schemas/Discipline"}
      responses:
        "200":
          description: Every match; the directory is not paged.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data:
                    type: array
                    items: {$ref: "#/components/schemas/Clinician"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
  /clinicians/{id}:
    get:
      summary: Fetch a clinician
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200":
          description: The clinician.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Clinician"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
  /patients:
    post:
      summary: Register a patient (reception)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPatient"}
      responses:
        "201": {$ref: "#/components/responses/Patient"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
  /patients/{id}:
    get:
      summary: Fetch a patient
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200": {$ref: "#/components/responses/Patient"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
  /appointments:
    get:
      summary: List appointments in the order they were booked
      parameters:
        - name: status
          in: query
          schema: {$ref: "#/components/schemas/Status"}
        - name: cursor
          in: query
          description: The next_cursor of the page before.
          schema: {type: string, pattern: "^p[0-9a-f]{8}$"}
        - name: limit
          in: query
          schema: {type: integer, minimum: 1, maximum: 100, default: 25}
      responses:
        "200":
          description: One page. On the last, next_cursor is null.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data:
                    type: array
                    items: {$ref: "#/components/schemas/Appointment"}
                  next_cursor: {type: [string, "null"]}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
    post:
      summary: Book an appointment (reception)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Booking"}
      responses:
        "201": {$ref: "#/components/responses/Appointment"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/UnknownReference"}
  /appointments/{id}:
    get:
      summary: Fetch an appointment
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200": {$ref: "#/components/responses/Appointment"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
  /appointments/{id}/cancel:
    post:
      summary: Cancel an appointment and free its slot (reception)
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200": {$ref: "#/components/responses/Appointment"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /appointments/{id}/note:
    put:
      summary: Write or replace the medical note (clinicians)
      parameters:
        - $ref: "#/components/parameters/Id"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Note"}
      responses:
        "200":
          description: The note as saved.
          content:
            application/json:
              schema:
                type: object
                required: [appointment_id, text]
                properties:
                  appointment_id: {type: integer}
                  text: {type: string}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
components:
  securitySchemes:
    staffToken: {type: http, scheme: bearer}
  parameters:
    Id:
      name: id
      in: path
      required: true
      schema: {$ref: "#/components/schemas/Id"}
  responses:
    Patient:
      description: The patient's record.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Patient"}
    Appointment:
      description: The appointment as it now stands.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Appointment"}
    Invalid:
      description: The path, query or body breaks a rule.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unauthenticated:
      description: The token is missing or unknown.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Forbidden:
      description: The token's role may not do this.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: Nothing has this id.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Conflict:
      description: The slot is taken, or the appointment is already cancelled.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    UnknownReference:
      description: The patient, clinician or room does not exist.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    Id: {type: integer, minimum: 1, maximum: 2147483647}
    Name: {type: string, minLength: 1, maxLength: 80}
    Discipline: {type: string, enum: [general, physio, dental]}
    Status: {type: string, enum: [booked, cancelled]}
    Clinician:
      type: object
      required: [id, name, discipline]
      properties:
        id: {type: integer}
        name: {type: string}
        discipline: {$ref: "#/components/schemas/Discipline"}
    Contact:
      type: object
      additionalProperties: false
      required: [phone]
      properties:
        phone: {type: string, pattern: "^\\+[0-9]{8,15}$"}
        email: {type: [string, "null"], pattern: "^[^@ ]+@[^@ ]+$"}
    NewPatient:
      type: object
      additionalProperties: false
      required: [name, born_on, contact]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        born_on: {type: string, format: date}
        contact: {$ref: "#/components/schemas/Contact"}
        allergies:
          type: array
          maxItems: 10
          items: {$ref: "#/components/schemas/Name"}
        next_of_kin: {$ref: "#/components/schemas/NextOfKin"}
    Patient:
      type: object
      required: [id, name, born_on, contact, allergies, next_of_kin]
      properties:
        id: {type: integer}
        name: {type: string}
        born_on: {type: string, format: date}
        contact: {$ref: "#/components/schemas/Contact"}
        allergies:
          type: array
          items: {type: string}
        next_of_kin: {$ref: "#/components/schemas/NextOfKin"}
    NextOfKin:
      description: Whom to call in an emergency; null when nobody is recorded.
      type: [object, "null"]
      additionalProperties: false
      required: [name, contact]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        contact:
          type: object
          additionalProperties: false
          properties:
            phone: {type: [string, "null"], pattern: "^\\+[0-9]{8,15}$"}
            email: {type: [string, "null"], pattern: "^[^@ ]+@[^@ ]+$"}
    Slot:
      type: object
      additionalProperties: false
      required: [starts_at, minutes]
      properties:
        starts_at: {type: string, format: date-time, description: Answered in UTC.}
        minutes: {type: integer, minimum: 10, maximum: 60}
    Booking:
      type: object
      additionalProperties: false
      required: [patient_id, clinician_id, slot]
      properties:
        patient_id: {$ref: "#/components/schemas/Id"}
        clinician_id: {$ref: "#/components/schemas/Id"}
        room_id:
          description: Null or left out for a video call.
          type: [integer, "null"]
          minimum: 1
          maximum: 2147483647
        slot: {$ref: "#/components/schemas/Slot"}
    Person:
      type: object
      required: [id, name]
      properties:
        id: {type: integer}
        name: {type: string}
    Appointment:
      type: object
      required: [id, status, slot, patient, clinician, room]
      properties:
        id: {type: integer}
        status: {$ref: "#/components/schemas/Status"}
        slot: {$ref: "#/components/schemas/Slot"}
        patient: {$ref: "#/components/schemas/Person"}
        clinician: {$ref: "#/components/schemas/Person"}
        room:
          description: Null for a video call.
          type: [object, "null"]
          required: [id, name, step_free]
          properties:
            id: {type: integer}
            name: {type: string}
            step_free: {type: boolean}
    Note:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string, minLength: 1, maxLength: 2000}
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string, description: "Names the problem, such as urn:clinic:not-found."}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
