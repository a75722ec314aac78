# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
openapi: 3.0.3
info:
  title: Recipes
  version: 2.1.0
  description: >-
    The recipes of a cookery site, and its readers' ratings. Anyone may browse recipes. Editing
    them needs the API key, and so do individual ratings, which name their readers.
security:
  - editorKey: []
paths:
  /recipes:
    get:
      summary: Browse recipes, oldest first
      security: []
      parameters:
        - name: course
          in: query
          schema: {$ref: "#/components/schemas/Course"}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of recipes, empty past the end.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RecipePage"}
        "400": {$ref: "#/components/responses/Invalid"}
    post:
      summary: Publish a recipe
      requestBody: {$ref: "#/components/requestBodies/Recipe"}
      responses:
        "201":
          description: The published recipe.
          headers:
            Location:
              required: true
              description: The recipe's path.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Recipe"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /recipes/{id}:
    parameters:
      - $ref: "#/components/parameters/RecipeId"
    get:
      summary: Fetch one recipe
      security: []
      responses:
        "200": {$ref: "#/components/responses/Recipe"}
        "404": {$ref: "#/components/responses/NotFound"}
    put:
      summary: Replace a recipe, keeping its ratings
      requestBody: {$ref: "#/components/requestBodies/Recipe"}
      responses:
        "200": {$ref: "#/components/responses/Recipe"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Remove a recipe and its ratings
      responses:
        "204":
          description: Removed.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /recipes/{id}/ratings:
    parameters:
      - $ref: "#/components/parameters/RecipeId"
    get:
      summary: Read a recipe's ratings, oldest first
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: One page of ratings, empty past the end.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RatingPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      summary: Record a reader's rating
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewRating"}
      responses:
        "201":
          description: The recorded rating.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Rating"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: This reader has already rated the recipe.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
  /recipes/{id}/ratings/summary:
    parameters:
      - $ref: "#/components/parameters/RecipeId"
    get:
      summary: Count a recipe's ratings by their stars
      security: []
      responses:
        "200":
          description: The counts, which name no reader.
          content:
            application/json:
              schema:
                type: object
                required: [count, byStars]
                properties:
                  count: {type: integer, minimum: 0}
                  byStars:
                    type: object
                    required: ["1", "2", "3", "4", "5"]
                    properties:
                      "1": {type: integer, minimum: 0}
                      "2": {type: integer, minimum: 0}
                      "3": {type: integer, minimum: 0}
                      "4": {type: integer, minimum: 0}
                      "5": {type: integer, minimum: 0}
        "404": {$ref: "#/components/responses/NotFound"}
components:
  securitySchemes:
    editorKey: {type: apiKey, in: header, name: X-Api-Key}
  parameters:
    RecipeId:
      name: id
      in: path
      required: true
      description: Anything but the number of a recipe is answered with 404.
      schema: {type: integer}
    Limit:
      name: limit
      in: query
      schema: {type: integer, minimum: 1, maximum: 50, default: 10}
    Offset:
      name: offset
      in: query
      schema: {type: integer, minimum: 0, default: 0}
  requestBodies:
    Recipe:
      required: true
      content:
        application/json:
          schema: {$ref: "#/components/schemas/NewRecipe"}
  responses:
    Recipe:
      description: The recipe as it now stands.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Recipe"}
    Invalid:
      description: The query or the body is unreadable, or breaks a rule.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: The API key is missing or wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: No recipe has this id.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Course:
      type: string
      enum: [breakfast, starter, main, dessert]
    Ingredient:
      type: object
      additionalProperties: false
      required: [name, quantity, unit]
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        quantity: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 5000}
        unit: {type: string, enum: [g, ml, tsp, tbsp, piece]}
    NewRecipe:
      type: object
      additionalProperties: false
      required: [title, course, servings, minutes, ingredients]
      properties:
        title: {type: string, minLength: 1, maxLength: 80}
        summary: {type: string, minLength: 1, maxLength: 300}
        course: {$ref: "#/components/schemas/Course"}
        servings: {type: integer, minimum: 1, maximum: 24}
        minutes: {type: integer, minimum: 0, maximum: 1440, description: Time at the stove.}
        ingredients:
          type: array
          minItems: 1
          maxItems: 20
          items: {$ref: "#/components/schemas/Ingredient"}
    Recipe:
      type: object
      required: [id, title, course, servings, minutes, ingredients, createdAt]
      properties:
        id: {type: integer}
        title: {type: string}
        summary: {type: string, description: Left out when the recipe has none.}
        course: {$ref: "#/components/schemas/Course"}
        servings: {type: integer}
        minutes: {type: integer}
        ingredients:
          type: array
          items: {$ref: "#/components/schemas/Ingredient"}
        createdAt: {type: string, format: date-time}
        averageRating:
          type: number
          minimum: 1
          maximum: 5
          description: To one decimal place. Left out until the first rating.
    RecipePage:
      type: object
      required: [items, total, limit, offset]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Recipe"}
        total: {type: integer, description: Matches on all pages.}
        limit: {type: integer}
        offset: {type: integer}
    NewRating:
      type: object
      additionalProperties: false
      required: [reader, stars]
      properties:
        reader: {type: string, minLength: 1, maxLength: 40, description: The reader's login.}
        stars: {type: integer, minimum: 1, maximum: 5}
        comment: {type: string, minLength: 1, maxLength: 500}
    Rating:
      type: object
      required: [id, reader, stars, comment, createdAt]
      properties:
        id: {type: integer}
        reader: {type: string}
        stars: {type: integer, minimum: 1, maximum: 5}
        comment: {type: string, nullable: true}
        createdAt: {type: string, format: date-time}
    RatingPage:
      type: object
      required: [items, total, limit, offset]
      properties:
        items:
          type: array
          items: {$ref: "#/components/schemas/Rating"}
        total: {type: integer}
        limit: {type: integer}
        offset: {type: integer}
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string, description: "What went wrong, for people."}
        field: {type: string, description: "The input at fault, such as ingredients[0].unit."}
