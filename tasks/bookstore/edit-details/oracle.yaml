# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
openapi: 3.0.3
info:
  title: Bookstore
  version: 1.4.0
  description: >-
    The catalogue, stock and reviews of a small bookshop. Anyone may browse books and reviews;
    every write, and the stock count, needs the staff token. Money is in euro cents.
paths:
  /books:
    get:
      summary: Browse the catalogue, oldest listing first
      parameters:
        - name: genre
          in: query
          schema: {$ref: "#/components/schemas/Genre"}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of books, empty past the end.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BookPage"}
        "400": {$ref: "#/components/responses/Invalid"}
    post:
      summary: List a new book, with no copies on hand
      security:
        - staffToken: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewBook"}
      responses:
        "201": {$ref: "#/components/responses/StaffBook"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Conflict"}
  /books/{book_id}:
    parameters:
      - $ref: "#/components/parameters/BookId"
    get:
      summary: Fetch one book
      responses:
        "200":
          description: The book as shoppers see it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      summary: Correct a book's details; fields left out stay as they are
      security:
        - staffToken: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BookEdit"}
      responses:
        "200": {$ref: "#/components/responses/StaffBook"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Remove a book and its reviews
      security:
        - staffToken: []
      responses:
        "204":
          description: Removed.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /books/{book_id}/price:
    parameters:
      - $ref: "#/components/parameters/BookId"
    put:
      summary: Change the selling price
      security:
        - staffToken: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [price_cents]
              properties:
                price_cents: {type: integer, minimum: 1, maximum: 100000}
      responses:
        "200": {$ref: "#/components/responses/StaffBook"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /books/{book_id}/stock:
    parameters:
      - $ref: "#/components/parameters/BookId"
    get:
      summary: Count the copies on hand
      security:
        - staffToken: []
      responses:
        "200": {$ref: "#/components/responses/Stock"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      summary: Record a delivery (positive) or a sale (negative)
      security:
        - staffToken: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [delta]
              properties:
                delta: {type: integer, minimum: -500, maximum: 500}
      responses:
        "200": {$ref: "#/components/responses/Stock"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /books/{book_id}/reviews:
    parameters:
      - $ref: "#/components/parameters/BookId"
    get:
      summary: Read a book's reviews, oldest first
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of reviews, empty past the end.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReviewPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      summary: Publish a customer's review
      security:
        - staffToken: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewReview"}
      responses:
        "201":
          description: The published review.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
components:
  securitySchemes:
    staffToken: {type: http, scheme: bearer}
  parameters:
    BookId:
      name: book_id
      in: path
      required: true
      description: An opaque id, such as bk-1.
      schema: {type: string}
    Limit:
      name: limit
      in: query
      schema: {type: integer, minimum: 1, maximum: 50, default: 20}
    Offset:
      name: offset
      in: query
      schema: {type: integer, minimum: 0, default: 0}
  responses:
    StaffBook:
      description: The book as staff see it.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/StaffBook"}
    Stock:
      description: The copies now on hand.
      content:
        application/json:
          schema:
            type: object
            required: [book_id, on_hand]
            properties:
              book_id: {type: string}
              on_hand: {type: integer, minimum: 0}
    Invalid:
      description: The query or the body breaks a rule, which the message names.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: The staff token is missing or wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: No book has this id.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Conflict:
      description: The ISBN is already listed, or the stock would fall below zero.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Genre:
      type: string
      enum: [fiction, history, poetry, science, travel]
    NewBook:
      type: object
      required: [isbn, title, author, genre, price_cents, cost_cents]
      properties:
        isbn: {type: string, pattern: "^[0-9]{13}$"}
        title: {type: string, minLength: 1, maxLength: 120}
        subtitle: {type: string, minLength: 1, maxLength: 120}
        author: {type: string, minLength: 1, maxLength: 80}
        genre: {$ref: "#/components/schemas/Genre"}
        price_cents: {type: integer, minimum: 1, maximum: 100000}
        cost_cents: {type: integer, minimum: 0, maximum: 100000}
    BookEdit:
      type: object
      properties:
        title: {type: string, minLength: 1, maxLength: 120}
        subtitle: {type: string, minLength: 1, maxLength: 120, nullable: true}
        author: {type: string, minLength: 1, maxLength: 80}
        genre: {$ref: "#/components/schemas/Genre"}
    Book:
      type: object
      required: [id, isbn, title, author, genre, price_cents, in_stock]
      properties:
        id: {type: string}
        isbn: {type: string}
        title: {type: string}
        subtitle: {type: string, description: Left out when the book has none.}
        author: {type: string}
        genre: {$ref: "#/components/schemas/Genre"}
        price_cents: {type: integer}
        in_stock: {type: boolean}
    StaffBook:
      type: object
      required: [id, isbn, title, author, genre, price_cents, cost_cents, in_stock]
      properties:
        id: {type: string}
        isbn: {type: string}
        title: {type: string}
        subtitle: {type: string, description: Left out when the book has none.}
        author: {type: string}
        genre: {$ref: "#/components/schemas/Genre"}
        price_cents: {type: integer}
        cost_cents: {type: integer, description: What the shop pays for a copy.}
        in_stock: {type: boolean}
    BookPage:
      type: object
      required: [items, total, limit, offset]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Book"}
        total: {type: integer, description: Matches on all pages.}
        limit: {type: integer}
        offset: {type: integer}
    NewReview:
      type: object
      required: [reviewer, rating]
      properties:
        reviewer: {type: string, minLength: 1, maxLength: 40}
        rating: {type: integer, minimum: 1, maximum: 5}
        comment: {type: string, minLength: 1, maxLength: 500}
    Review:
      type: object
      required: [id, book_id, reviewer, rating, comment, posted_on]
      properties:
        id: {type: string}
        book_id: {type: string}
        reviewer: {type: string}
        rating: {type: integer, minimum: 1, maximum: 5}
        comment: {type: string, nullable: true}
        posted_on: {type: string, format: date}
    ReviewPage:
      type: object
      required: [items, total, limit, offset]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Review"}
        total: {type: integer}
        limit: {type: integer}
        offset: {type: integer}
    Error:
      type: object
      required: [code, message]
      properties:
        code: {type: string, description: "For programs, such as not_found."}
        message: {type: string, description: For people.}
