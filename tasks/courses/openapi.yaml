openapi: 3.0.3
info:
  title: Courses
  version: 2.3.0
  description: >-
    Courses, enrolments and marks for an evening college. Other systems are generated from this
    document, so within version 2 an existing operation gains no new status, error code, enum value
    or field, and every bound stated here holds.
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
  /courses:
    get:
      summary: List courses, oldest first
      parameters:
        - {name: term, in: query, schema: {$ref: "#/components/schemas/Term"}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: One page of courses.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CoursePage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Add a course
      description: The tutor and the prerequisite must exist.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewCourse"}
      responses:
        "201":
          description: The new course.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Course"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
  /courses/{id}:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Read a course
      responses:
        "200":
          description: The course.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Course"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      summary: Change a course
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CourseChanges"}
      responses:
        "200":
          description: The course as it now is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Course"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
  /courses/{id}/enrolments:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: List a course's enrolments
      parameters:
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: One page of the roster.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EnrolmentPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      summary: Enrol a student
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewEnrolment"}
      responses:
        "201":
          description: The new enrolment.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Enrolment"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The course cannot take this student.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, detail]
                properties:
                  code: {type: string, enum: [enrolment_closed, already_enrolled, course_full]}
                  detail: {type: string}
  /enrolments/{id}:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Read an enrolment
      responses:
        "200":
          description: The enrolment.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Enrolment"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /enrolments/{id}/withdrawal:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    post:
      summary: Withdraw a student from a course
      responses:
        "200":
          description: The enrolment, withdrawn.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Enrolment"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/NotActive"}
  /enrolments/{id}/mark:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    post:
      summary: Record a mark
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewMark"}
      responses:
        "200":
          description: The enrolment with its mark.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Enrolment"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/NotActive"}
  /students:
    post:
      summary: Register a student
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewStudent"}
      responses:
        "201":
          description: The new student.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Student"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
  /students/{id}:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Read a student
      responses:
        "200":
          description: The student.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Student"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /students/{id}/transcript:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Read a student's transcript
      responses:
        "200":
          description: Every course on which the student has enrolled.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Transcript"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /terms/{term}/report:
    parameters:
      - {name: term, in: path, required: true, schema: {$ref: "#/components/schemas/Term"}}
    get:
      summary: Read a term's return to the funding council
      responses:
        "200":
          description: The figures. A term with no courses has an empty list.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TermReport"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /activity:
    get:
      summary: List what has happened, newest first
      parameters:
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Offset"}
      responses:
        "200":
          description: One page of the feed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ActivityPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    bearerAuth: {type: http, scheme: bearer}
  parameters:
    Id: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 25}}
    Offset: {name: offset, in: query, schema: {type: integer, minimum: 0, maximum: 100000, default: 0}}
  responses:
    Invalid:
      description: The request cannot be accepted as it is.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, detail]
            properties:
              code: {type: string, enum: [invalid, parse_error]}
              detail: {type: string}
              field: {type: string}
    Unauthorized:
      description: The token is missing or unknown.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, detail]
            properties:
              code: {type: string, enum: [not_authenticated]}
              detail: {type: string}
    Forbidden:
      description: The caller's role does not allow this.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, detail]
            properties:
              code: {type: string, enum: [permission_denied]}
              detail: {type: string}
    NotFound:
      description: Something that the request names was not found.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, detail]
            properties:
              code: {type: string, enum: [not_found]}
              detail: {type: string}
    NotActive:
      description: The enrolment has ended.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, detail]
            properties:
              code: {type: string, enum: [not_active]}
              detail: {type: string}
  schemas:
    Id: {type: integer, minimum: 1}
    Count: {type: integer, minimum: 0}
    Percentage: {type: integer, minimum: 0, maximum: 100}
    Term: {type: string, pattern: "^20[0-9]{2}-(spring|summer|autumn)$"}
    Title: {type: string, minLength: 1, maxLength: 100}
    Name: {type: string, minLength: 1, maxLength: 80}
    Email: {type: string, maxLength: 120, pattern: "^[^@ ]+@[^@ ]+$"}
    Credits: {type: integer, minimum: 1, maximum: 60}
    Capacity: {type: integer, minimum: 1, maximum: 200}
    Mark: {type: integer, minimum: 0, maximum: 100, nullable: true}
    Standing:
      type: string
      minLength: 1
      description: Where an enrolment stands, as a word to show to people, such as active or passed.
    Health:
      type: object
      additionalProperties: false
      required: [status]
      properties:
        status: {type: string, enum: [ok]}
    NewCourse:
      type: object
      additionalProperties: false
      required: [title, term, credits, capacity, tutor_id]
      properties:
        title: {$ref: "#/components/schemas/Title"}
        term: {$ref: "#/components/schemas/Term"}
        credits: {$ref: "#/components/schemas/Credits"}
        capacity: {$ref: "#/components/schemas/Capacity"}
        tutor_id: {$ref: "#/components/schemas/Id"}
        prerequisite_id: {$ref: "#/components/schemas/Id"}
    CourseChanges:
      type: object
      additionalProperties: false
      minProperties: 1
      properties:
        title: {$ref: "#/components/schemas/Title"}
        credits: {$ref: "#/components/schemas/Credits"}
        is_open: {type: boolean}
    Course:
      type: object
      additionalProperties: false
      required: [id, title, term, credits, capacity, seats_taken, tutor_id, prerequisite_id, is_open]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        title: {$ref: "#/components/schemas/Title"}
        term: {$ref: "#/components/schemas/Term"}
        credits: {$ref: "#/components/schemas/Credits"}
        capacity: {$ref: "#/components/schemas/Capacity"}
        seats_taken: {$ref: "#/components/schemas/Count"}
        tutor_id: {$ref: "#/components/schemas/Id"}
        prerequisite_id: {type: integer, minimum: 1, nullable: true}
        is_open: {type: boolean}
    CoursePage:
      type: object
      additionalProperties: false
      required: [count, results]
      properties:
        count: {$ref: "#/components/schemas/Count"}
        results: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Course"}}
    NewEnrolment:
      type: object
      additionalProperties: false
      required: [student_id]
      properties:
        student_id: {$ref: "#/components/schemas/Id"}
        note: {type: string, maxLength: 200}
    NewMark:
      type: object
      additionalProperties: false
      required: [mark]
      properties:
        mark: {$ref: "#/components/schemas/Percentage"}
    Enrolment:
      type: object
      additionalProperties: false
      required: [id, course_id, student_id, student_name, status, mark, note]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        course_id: {$ref: "#/components/schemas/Id"}
        student_id: {$ref: "#/components/schemas/Id"}
        student_name: {$ref: "#/components/schemas/Name"}
        status: {$ref: "#/components/schemas/Standing"}
        mark: {$ref: "#/components/schemas/Mark"}
        note: {type: string, maxLength: 200}
    EnrolmentPage:
      type: object
      additionalProperties: false
      required: [count, results]
      properties:
        count: {$ref: "#/components/schemas/Count"}
        results: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Enrolment"}}
    NewStudent:
      type: object
      additionalProperties: false
      required: [name, email]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        email: {$ref: "#/components/schemas/Email"}
    Student:
      type: object
      additionalProperties: false
      required: [id, name, email]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        name: {$ref: "#/components/schemas/Name"}
        email: {$ref: "#/components/schemas/Email"}
    Transcript:
      type: object
      additionalProperties: false
      required: [student_id, name, credits_earned, lines]
      properties:
        student_id: {$ref: "#/components/schemas/Id"}
        name: {$ref: "#/components/schemas/Name"}
        credits_earned: {$ref: "#/components/schemas/Count"}
        lines:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [course_id, title, term, status, mark, credits_earned]
            properties:
              course_id: {$ref: "#/components/schemas/Id"}
              title: {$ref: "#/components/schemas/Title"}
              term: {$ref: "#/components/schemas/Term"}
              status: {$ref: "#/components/schemas/Standing"}
              mark: {$ref: "#/components/schemas/Mark"}
              credits_earned: {type: integer, minimum: 0, maximum: 60}
    TermReport:
      type: object
      additionalProperties: false
      required: [term, learners, courses]
      properties:
        term: {$ref: "#/components/schemas/Term"}
        learners: {$ref: "#/components/schemas/Count"}
        courses:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [course_id, title, learners, passed, failed, uptake, pass_rate]
            properties:
              course_id: {$ref: "#/components/schemas/Id"}
              title: {$ref: "#/components/schemas/Title"}
              learners: {$ref: "#/components/schemas/Count"}
              passed: {$ref: "#/components/schemas/Count"}
              failed: {$ref: "#/components/schemas/Count"}
              uptake: {$ref: "#/components/schemas/Percentage"}
              pass_rate: {type: integer, minimum: 0, maximum: 100, nullable: true}
    Activity:
      type: object
      additionalProperties: false
      required: [id, kind, subject_id, at]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        kind:
          type: string
          enum:
            - course.created
            - course.updated
            - student.created
            - enrolment.created
            - enrolment.passed
            - enrolment.failed
            - enrolment.withdrawn
        subject_id: {$ref: "#/components/schemas/Id"}
        at: {type: string, format: date-time}
    ActivityPage:
      type: object
      additionalProperties: false
      required: [count, results]
      properties:
        count: {$ref: "#/components/schemas/Count"}
        results: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Activity"}}
