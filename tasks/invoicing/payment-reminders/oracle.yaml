# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
openapi: 3.0.3
info:
  title: Invoicing
  version: 1.4.0
  description: Customers, the price list and invoices. Every amount is a whole number of minor units, such as cents.
security:
  - apiKey: []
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
              schema:
                type: object
                required: [status]
                properties:
                  status: {type: string, enum: [ok]}
  /customers:
    get:
      summary: List customers, oldest first
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of customers.
          headers:
            X-Total-Count: {$ref: "#/components/headers/Total"}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Customer"}}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Add a customer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [name, currency]
              properties:
                name: {type: string, minLength: 1, maxLength: 80}
                currency: {$ref: "#/components/schemas/Currency"}
      responses:
        "201":
          description: The new customer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Customer"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /customers/{id}/invoices:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Draft an invoice in the customer's currency
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [due_on, lines]
              properties:
                due_on: {type: string, format: date}
                memo: {type: string, nullable: true, minLength: 1, maxLength: 200}
                lines: {type: array, minItems: 1, maxItems: 20, items: {$ref: "#/components/schemas/NewLine"}}
      responses:
        "201": {$ref: "#/components/responses/Invoice"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /products:
    get:
      summary: Read the public price list
      security: []
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of products, by SKU.
          headers:
            X-Total-Count: {$ref: "#/components/headers/Total"}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Product"}}
        "400": {$ref: "#/components/responses/Invalid"}
  /products/{sku}:
    put:
      summary: Add or replace a product
      parameters:
        - {name: sku, in: path, required: true, schema: {type: string, pattern: "^[A-Z0-9-]{2,20}$"}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [name, unit_amount]
              properties:
                name: {type: string, minLength: 1, maxLength: 80}
                unit_amount: {type: integer, minimum: 0, maximum: 10000000}
      responses:
        "200":
          description: The product was replaced.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Product"}
        "201":
          description: The product is new.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Product"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /invoices:
    get:
      summary: List invoices, oldest first
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
      responses:
        "200":
          description: One page of invoices.
          headers:
            X-Total-Count: {$ref: "#/components/headers/Total"}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Invoice"}}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /invoices/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      summary: Read an invoice
      responses:
        "200": {$ref: "#/components/responses/Invoice"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Discard a draft
      responses:
        "204": {description: The draft is gone.}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongStatus"}
  /invoices/{id}/issue:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Open a draft for payment
      responses:
        "200": {$ref: "#/components/responses/Invoice"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongStatus"}
  /invoices/{id}/payments:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Record a payment on an open invoice
      description: The invoice becomes paid once nothing is left to pay.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [amount, method]
              properties:
                amount: {type: integer, minimum: 1, maximum: 10000000}
                method: {type: string, enum: [card, transfer]}
      responses:
        "201": {$ref: "#/components/responses/Invoice"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongStatus"}
  /invoices/{id}/reminders:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      summary: Record a reminder for an open invoice
      responses:
        "201":
          description: The reminder.
          content:
            application/json:
              schema:
                type: object
                required: [invoice_id, number, balance]
                properties:
                  invoice_id: {type: integer}
                  number: {type: integer, minimum: 1, description: Counts from 1 for each invoice.}
                  balance: {type: integer}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongStatus"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-Api-Key}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: integer}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
    Offset: {name: offset, in: query, schema: {type: integer, minimum: 0, maximum: 100000, default: 0}}
  headers:
    Total:
      description: How many rows match, over all pages.
      required: true
      schema: {type: integer, minimum: 0}
  responses:
    Invoice:
      description: The invoice as it now stands.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Invoice"}
    Invalid:
      description: A parameter or the body breaks a rule.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: The key is missing or wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: The id is unknown, or is not a number.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    WrongStatus:
      description: The invoice's status does not allow this.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Currency: {type: string, enum: [EUR, GBP, USD]}
    Status: {type: string, enum: [draft, open, paid]}
    Customer:
      type: object
      required: [id, name, currency]
      properties:
        id: {type: integer}
        name: {type: string}
        currency: {$ref: "#/components/schemas/Currency"}
    Product:
      type: object
      required: [sku, name, unit_amount]
      properties:
        sku: {type: string}
        name: {type: string}
        unit_amount: {type: integer}
    NewLine:
      type: object
      additionalProperties: false
      required: [description, quantity, unit_amount]
      properties:
        description: {type: string, minLength: 1, maxLength: 200}
        quantity: {type: integer, minimum: 1, maximum: 1000}
        unit_amount: {type: integer, minimum: 0, maximum: 10000000}
        taxable: {type: boolean, default: true}
    Line:
      type: object
      required: [description, quantity, unit_amount, taxable]
      properties:
        description: {type: string}
        quantity: {type: integer}
        unit_amount: {type: integer}
        taxable: {type: boolean}
    Invoice:
      type: object
      required: [id, customer_id, currency, status, due_on, memo, lines, total, balance]
      properties:
        id: {type: integer}
        customer_id: {type: integer}
        currency: {$ref: "#/components/schemas/Currency"}
        status: {$ref: "#/components/schemas/Status"}
        due_on: {type: string, format: date}
        memo: {type: string, nullable: true}
        lines: {type: array, items: {$ref: "#/components/schemas/Line"}}
        total: {type: integer, description: Tax included.}
        balance: {type: integer, description: Left to pay; negative when overpaid.}
    Error:
      type: object
      required: [error, message]
      properties:
        error: {type: string, enum: [invalid_request, unauthorized, not_found, wrong_status]}
        message: {type: string}
