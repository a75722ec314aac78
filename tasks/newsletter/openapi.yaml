openapi: 3.0.3
info:
  title: Newsletter
  version: 1.8.0
  description: >-
    Mailing lists, their subscribers and the campaigns sent to them. Sign-up forms, dashboards and
    the mail provider use clients generated from this document. We promise them that an existing
    operation gains no new status code, error code, enum value or response field, and that required
    fields, formats and bounds stay as they are.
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
              schema: {$ref: "#/components/schemas/Health"}
  /lists:
    get:
      summary: List the mailing lists, oldest first
      parameters:
        - {$ref: "#/components/parameters/Page"}
      responses:
        "200":
          description: One page of lists.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ListPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Start a mailing list
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewList"}
      responses:
        "201":
          description: The new list.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/List"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /lists/{id}/subscribers:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: List a list's subscribers, oldest first
      parameters:
        - {$ref: "#/components/parameters/Page"}
      responses:
        "200":
          description: One page of subscribers.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SubscriberPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      summary: Subscribe an address
      description: A welcome mail follows.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewSubscriber"}
      responses:
        "201":
          description: The new subscriber.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Subscriber"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The address is on this list.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [error, message]
                properties:
                  error: {type: string, enum: [already_subscribed]}
                  message: {type: string}
        "422":
          description: We do not send to the address's domain.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [error, message]
                properties:
                  error: {type: string, enum: [blocked_domain]}
                  message: {type: string}
  /subscribers/{id}:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    patch:
      summary: Rename, unsubscribe or resubscribe
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SubscriberChanges"}
      responses:
        "200":
          description: The subscriber after the change.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Subscriber"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Delete a subscriber
      description: Their deliveries still count in past campaigns.
      responses:
        "204":
          description: The subscriber is gone.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /campaigns:
    get:
      summary: List campaigns, newest first
      parameters:
        - name: status
          in: query
          schema: {$ref: "#/components/schemas/CampaignStatus"}
        - {$ref: "#/components/parameters/Page"}
      responses:
        "200":
          description: One page of campaigns.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CampaignPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      summary: Draft a campaign
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewCampaign"}
      responses:
        "201":
          description: The draft.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Campaign"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /campaigns/{id}:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Read a campaign
      responses:
        "200":
          description: The campaign.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Campaign"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Delete a campaign
      responses:
        "204":
          description: The campaign is deleted.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /campaigns/{id}/send:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    post:
      summary: Send a draft to its list's active subscribers
      responses:
        "200":
          description: The campaign. Its mails may take a while to arrive.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Campaign"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: It is no longer a draft or has nobody to go to.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [error, message]
                properties:
                  error: {type: string, enum: [already_sent, no_recipients]}
                  message: {type: string}
  /campaigns/{id}/deliveries:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: List a campaign's mails
      parameters:
        - {$ref: "#/components/parameters/Page"}
      responses:
        "200":
          description: One page of deliveries.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DeliveryPage"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /campaigns/{id}/report:
    parameters:
      - {$ref: "#/components/parameters/Id"}
    get:
      summary: Sum up how a campaign fared
      responses:
        "200":
          description: The figures so far.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [campaign_id, recipients, arrived, bounce_rate, failures]
                properties:
                  campaign_id: {type: integer}
                  recipients: {type: integer, minimum: 0}
                  arrived: {type: integer, minimum: 0}
                  bounce_rate: {type: number, minimum: 0, maximum: 1}
                  failures:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [message_id, permanent, reason]
                      properties:
                        message_id: {$ref: "#/components/schemas/MessageId"}
                        permanent: {type: boolean}
                        reason: {type: string, minLength: 1, maxLength: 300}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /bounces:
    post:
      summary: Report that a mail bounced
      description: For the mail provider. A hard bounce unsubscribes the recipient.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Bounce"}
      responses:
        "204":
          description: The bounce is noted.
        "400": {$ref: "#/components/responses/Invalid"}
        "404": {$ref: "#/components/responses/NotFound"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-Api-Key}
  parameters:
    Id:
      name: id
      in: path
      required: true
      schema: {type: integer, minimum: 1}
    Page:
      name: page
      in: query
      description: A page holds 25 items.
      schema: {type: integer, minimum: 1, maximum: 10000, default: 1}
  responses:
    Invalid:
      description: Something that was sent cannot be accepted. The message says what.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/InvalidRequest"}
    Unauthorized:
      description: The key is missing or wrong.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error, message]
            properties:
              error: {type: string, enum: [unauthorized]}
              message: {type: string}
    NotFound:
      description: There is no such record.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error, message]
            properties:
              error: {type: string, enum: [not_found]}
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
      required: [error, message]
      properties:
        error: {type: string, enum: [invalid_request]}
        message: {type: string}
        field: {type: string}
    NewList:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        description: {type: string, maxLength: 200}
    List:
      type: object
      additionalProperties: false
      required: [id, name, description, active_subscribers]
      properties:
        id: {type: integer}
        name: {type: string, minLength: 1, maxLength: 60}
        description: {type: string, maxLength: 200}
        active_subscribers: {type: integer, minimum: 0}
    SubscriberStatus:
      type: string
      enum: [active, unsubscribed]
    NewSubscriber:
      type: object
      additionalProperties: false
      required: [email]
      properties:
        email: {type: string, format: email, maxLength: 120}
        name: {type: string, nullable: true, minLength: 1, maxLength: 60}
    SubscriberChanges:
      type: object
      additionalProperties: false
      properties:
        name: {type: string, nullable: true, minLength: 1, maxLength: 60}
        status: {$ref: "#/components/schemas/SubscriberStatus"}
    Subscriber:
      type: object
      additionalProperties: false
      required: [id, list_id, email, name, status, subscribed_at]
      properties:
        id: {type: integer}
        list_id: {type: integer}
        email: {type: string, minLength: 1, maxLength: 120}
        name: {type: string, nullable: true, minLength: 1, maxLength: 60}
        status: {$ref: "#/components/schemas/SubscriberStatus"}
        subscribed_at: {type: string, format: date-time}
    CampaignStatus:
      type: string
      enum: [draft, sent]
    NewCampaign:
      type: object
      additionalProperties: false
      required: [list_id, subject, body]
      properties:
        list_id: {type: integer, minimum: 1, maximum: 1000000}
        subject: {type: string, minLength: 1, maxLength: 120}
        body:
          type: string
          minLength: 1
          maxLength: 4000
          description: "`{name}` stands for the recipient's name."
    Campaign:
      type: object
      additionalProperties: false
      required: [id, list_id, subject, body, status, sent_at, recipients]
      properties:
        id: {type: integer}
        list_id: {type: integer}
        subject: {type: string, minLength: 1, maxLength: 120}
        body: {type: string, minLength: 1, maxLength: 4000}
        status: {$ref: "#/components/schemas/CampaignStatus"}
        sent_at: {type: string, format: date-time, nullable: true}
        recipients: {type: integer, minimum: 0}
    MessageId:
      type: string
      pattern: "^msg_[0-9]{16,24}$"
      description: Identifies one mail. Do not read any meaning into the digits.
    Delivery:
      type: object
      additionalProperties: false
      required: [subscriber_id, message_id, email, name, status, bounce_kind, bounce_detail]
      properties:
        subscriber_id: {type: integer}
        message_id: {$ref: "#/components/schemas/MessageId"}
        email: {type: string, nullable: true, maxLength: 120, description: Null where we do not hold it.}
        name: {type: string, nullable: true, maxLength: 60, description: Null where we do not hold it.}
        status: {type: string, enum: [sent, bounced]}
        bounce_kind: {type: string, nullable: true, enum: [hard, soft, null]}
        bounce_detail: {type: string, nullable: true, maxLength: 300}
    Bounce:
      type: object
      additionalProperties: false
      required: [message_id, kind, detail]
      properties:
        message_id:
          type: string
          minLength: 1
          maxLength: 100
          description: As the provider saw it. It may be that of a mail which was not ours.
        kind: {type: string, enum: [hard, soft]}
        detail: {type: string, minLength: 1, maxLength: 300, description: What the receiving server said.}
    ListPage:
      type: object
      additionalProperties: false
      required: [items, page, total]
      properties:
        items: {type: array, maxItems: 25, items: {$ref: "#/components/schemas/List"}}
        page: {type: integer, minimum: 1}
        total: {type: integer, minimum: 0}
    SubscriberPage:
      type: object
      additionalProperties: false
      required: [items, page, total]
      properties:
        items: {type: array, maxItems: 25, items: {$ref: "#/components/schemas/Subscriber"}}
        page: {type: integer, minimum: 1}
        total: {type: integer, minimum: 0}
    CampaignPage:
      type: object
      additionalProperties: false
      required: [items, page, total]
      properties:
        items: {type: array, maxItems: 25, items: {$ref: "#/components/schemas/Campaign"}}
        page: {type: integer, minimum: 1}
        total: {type: integer, minimum: 0}
    DeliveryPage:
      type: object
      additionalProperties: false
      required: [items, page, total]
      properties:
        items: {type: array, maxItems: 25, items: {$ref: "#/components/schemas/Delivery"}}
        page: {type: integer, minimum: 1}
        total: {type: integer, minimum: 0}
