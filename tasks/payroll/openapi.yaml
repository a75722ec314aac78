openapi: 3.0.3
info:
  title: Payroll
  version: 2.3.0
  description: >-
    Employees, pay runs, payslips and the bank's payment file. Amounts are in cents.
    The HR portal, treasury and the auditors' archive use generated clients, so within version 2 an
    existing operation gains no new status, error code or response field, no enum gains a value, and
    every required field, pattern and bound holds.
security:
  - bearerAuth: []
paths:
  /employees:
    get:
      summary: List employees, in order of hiring
      parameters:
        - {name: status, in: query, schema: {type: string, enum: [active, left]}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200": {$ref: "#/components/responses/EmployeePage"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Hire an employee
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [name, email, department, annual_salary, iban]
              properties:
                name: {$ref: "#/components/schemas/Name"}
                email: {$ref: "#/components/schemas/Email"}
                department: {$ref: "#/components/schemas/Department"}
                annual_salary: {$ref: "#/components/schemas/Salary"}
                iban: {$ref: "#/components/schemas/Iban"}
      responses:
        "201": {$ref: "#/components/responses/Employee"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /employees/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read an employee
      responses:
        "200": {$ref: "#/components/responses/Employee"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      summary: Change an employee's details
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                email: {$ref: "#/components/schemas/Email"}
                annual_salary: {$ref: "#/components/schemas/Salary"}
                iban: {$ref: "#/components/schemas/Iban"}
      responses:
        "200": {$ref: "#/components/responses/Employee"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /employees/{id}/leave:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Record that an employee has left
      responses:
        "200": {$ref: "#/components/responses/Employee"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /pay-runs:
    post:
      summary: Draft a run for everyone who works in a department
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [department, period]
              properties:
                department: {$ref: "#/components/schemas/Department"}
                period: {$ref: "#/components/schemas/Period"}
      responses:
        "201": {$ref: "#/components/responses/PayRun"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /pay-runs/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read a run
      responses:
        "200": {$ref: "#/components/responses/PayRun"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Discard a draft and its payslips
      responses:
        "204": {description: It is gone.}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /pay-runs/{id}/approve:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Sign a run off
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [approver]
              properties:
                approver: {type: string, minLength: 1, maxLength: 40}
      responses:
        "200": {$ref: "#/components/responses/PayRun"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /pay-runs/{id}/pay:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Record that an approved run has been paid
      responses:
        "200": {$ref: "#/components/responses/PayRun"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /pay-runs/{id}/bank-file:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read the transfers of an approved or paid run
      responses:
        "200": {$ref: "#/components/responses/BankFile"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /payslips/{id}:
    parameters:
      - $ref: "#/components/parameters/PayslipId"
    get:
      summary: Read a payslip
      responses:
        "200": {$ref: "#/components/responses/Payslip"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /payslips/{id}/send:
    parameters:
      - $ref: "#/components/parameters/PayslipId"
    post:
      summary: Mail the employee a link to the payslip
      responses:
        "200": {$ref: "#/components/responses/MailReceipt"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /audit-events:
    get:
      summary: List what happened, newest first
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200": {$ref: "#/components/responses/AuditPage"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    bearerAuth: {type: http, scheme: bearer}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: integer}}
    PayslipId: {name: id, in: path, required: true, schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 25}}
    Offset: {name: offset, in: query, schema: {type: integer, minimum: 0, maximum: 100000, default: 0}}
  responses:
    Employee:
      description: The employee.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Employee"}
    EmployeePage:
      description: One page of employees.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/EmployeePage"}
    PayRun:
      description: The run.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/PayRun"}
    BankFile:
      description: The file for the bank.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/BankFile"}
    Payslip:
      description: The payslip.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Payslip"}
    MailReceipt:
      description: Where the payslip goes, and how often it has been mailed.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/MailReceipt"}
    AuditPage:
      description: One page of events.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/AuditPage"}
    BadRequest:
      description: The request cannot be accepted as it is.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [bad_request, invalid_field]}
              message: {type: string}
              field: {type: string, description: The field or parameter at fault.}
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
      description: There is no such record.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [not_found]}
              message: {type: string}
    Conflict:
      description: The record does not allow this at present.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [conflict]}
              message: {type: string}
  schemas:
    Name: {type: string, minLength: 1, maxLength: 70}
    Email: {type: string, maxLength: 120, pattern: "^[^@ ]+@[^@ ]+$"}
    Iban: {type: string, pattern: "^[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}$"}
    Department: {type: string, enum: [engineering, sales, support, legal]}
    Salary: {type: integer, minimum: 1200000, maximum: 100000000}
    Period: {type: string, pattern: "^20[0-9]{2}-(0[1-9]|1[0-2])$"}
    Amount: {type: integer, format: int64, minimum: 0}
    PayslipId:
      type: string
      minLength: 1
      description: Opaque. Clients must not parse it.
    Employee:
      type: object
      additionalProperties: false
      required: [id, name, email, department, annual_salary, iban, status]
      properties:
        id: {type: integer}
        name: {$ref: "#/components/schemas/Name"}
        email: {$ref: "#/components/schemas/Email"}
        department: {$ref: "#/components/schemas/Department"}
        annual_salary: {$ref: "#/components/schemas/Salary"}
        iban: {$ref: "#/components/schemas/Iban"}
        status: {type: string, enum: [active, left]}
    EmployeePage:
      type: object
      additionalProperties: false
      required: [total, data]
      properties:
        total: {type: integer, minimum: 0}
        data: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Employee"}}
    PayRun:
      type: object
      additionalProperties: false
      required: [id, department, period, status, gross, net, signatures, payslip_ids]
      properties:
        id: {type: integer}
        department: {$ref: "#/components/schemas/Department"}
        period: {$ref: "#/components/schemas/Period"}
        status:
          type: string
          description: The step of the workflow, such as draft, approved or paid. Clients show others as they come.
        gross: {$ref: "#/components/schemas/Amount"}
        net: {$ref: "#/components/schemas/Amount"}
        signatures: {type: array, items: {type: string, minLength: 1, maxLength: 40}}
        payslip_ids: {type: array, items: {$ref: "#/components/schemas/PayslipId"}}
    Payslip:
      type: object
      additionalProperties: false
      required: [id, employee_id, employee_name, period, stage, gross, tax, net]
      properties:
        id: {$ref: "#/components/schemas/PayslipId"}
        employee_id: {type: integer}
        employee_name: {$ref: "#/components/schemas/Name"}
        period: {$ref: "#/components/schemas/Period"}
        stage: {type: string, enum: [draft, approved, paid]}
        gross: {$ref: "#/components/schemas/Amount"}
        tax: {$ref: "#/components/schemas/Amount"}
        net: {$ref: "#/components/schemas/Amount"}
    MailReceipt:
      type: object
      additionalProperties: false
      required: [payslip_id, to, times_sent]
      properties:
        payslip_id: {$ref: "#/components/schemas/PayslipId"}
        to: {$ref: "#/components/schemas/Email"}
        times_sent: {type: integer, minimum: 0}
    BankFile:
      type: object
      additionalProperties: false
      required: [pay_run_id, currency, control_sum, transfers]
      properties:
        pay_run_id: {type: integer}
        currency: {type: string, enum: [EUR]}
        control_sum: {$ref: "#/components/schemas/Amount"}
        transfers: {type: array, items: {$ref: "#/components/schemas/Transfer"}}
    Transfer:
      type: object
      additionalProperties: false
      required: [creditor, iban, amount, reference]
      properties:
        creditor: {$ref: "#/components/schemas/Name"}
        iban: {$ref: "#/components/schemas/Iban"}
        amount: {$ref: "#/components/schemas/Amount"}
        reference: {type: string, minLength: 1, maxLength: 35, description: Identifies the transfer to the bank.}
    AuditPage:
      type: object
      additionalProperties: false
      required: [total, data]
      properties:
        total: {type: integer, minimum: 0}
        data: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/AuditEvent"}}
    AuditEvent:
      type: object
      additionalProperties: false
      required: [sequence, at, entity, entity_id, action, outcome]
      properties:
        sequence: {type: integer, minimum: 1}
        at: {type: string, format: date-time}
        entity: {type: string, enum: [employee, pay_run, payslip]}
        entity_id: {type: string, minLength: 1}
        action: {type: string, minLength: 1, description: "What was done, in free words."}
        outcome: {type: string, enum: [active, left, draft, approved, paid]}
