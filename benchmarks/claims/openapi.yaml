openapi: 3.1.0
info:
  title: Insurance claims
  version: 1.0.0
  description: 'Claims from first notice of loss to payment. Each token has one role: supervisor,
    adjuster, agent or auditor. Credentials and role are checked before anything else. ETags are opaque.'
security:
- bearerAuth: []
paths:
  /health:
    get:
      operationId: getHealth
      summary: Liveness
      description: Needs no credentials.
      security: []
      responses:
        '200':
          description: Alive.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /tracking/{trackingCode}:
    get:
      operationId: trackClaim
      summary: Public status of a claim
      description: Needs no credentials.
      security: []
      parameters:
      - name: trackingCode
        in: path
        required: true
        schema:
          type: string
          pattern: ^TRK-[0-9A-F]{8}$
      responses:
        '200':
          description: The status.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tracking'
        '400':
          $ref: '#/components/responses/BadRequest'
        '404':
          $ref: '#/components/responses/NotFound'
  /claims:
    get:
      operationId: listClaims
      summary: Search claims
      description: 'Roles: supervisor, adjuster, agent, auditor.'
      parameters:
      - name: status
        in: query
        style: form
        explode: false
        schema:
          type: array
          items:
            $ref: '#/components/schemas/Status'
          minItems: 1
          maxItems: 7
      - name: filter
        in: query
        style: deepObject
        explode: true
        schema:
          type: object
          additionalProperties: false
          properties:
            kind:
              $ref: '#/components/schemas/Kind'
            policyNumber:
              type: string
              pattern: ^POL-[0-9]{6}$
            minEstimateCents:
              type: integer
              minimum: 0
              maximum: 100000000
      - name: sort
        in: query
        schema:
          type: string
          enum:
          - oldest
          - newest
          default: oldest
      - name: limit
        in: query
        description: The most items wanted; a page may hold fewer even when more follow.
        schema:
          type: integer
          minimum: 1
          maximum: 50
          default: 10
      - name: cursor
        in: query
        description: The nextCursor of the page before. Cursors never expire.
        schema:
          type: string
          pattern: ^c_[0-9a-f]{8}$
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClaimPage'
          links:
            next:
              operationId: listClaims
              parameters:
                cursor: $response.body#/nextCursor
            first:
              operationId: getClaim
              parameters:
                claimId: $response.body#/items/0/id
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
    post:
      operationId: createClaim
      summary: Open a draft claim
      description: 'Cover is checked during review, so any policy number and loss date is taken. Roles:
        supervisor, adjuster, agent.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewClaim'
      responses:
        '201':
          description: The draft.
          headers:
            Location:
              required: true
              schema:
                type: string
                minLength: 1
                format: uri-reference
            ETag:
              required: true
              schema:
                type: string
                pattern: ^"[A-Za-z0-9-]{1,40}"$
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Claim'
          links:
            read:
              operationId: getClaim
              parameters:
                claimId: $response.body#/id
            edit:
              operationId: updateClaim
              parameters:
                claimId: $response.body#/id
                If-Match: $response.header.ETag
            track:
              operationId: trackClaim
              parameters:
                trackingCode: $response.body#/trackingCode
            events:
              operationId: listEvents
              parameters:
                claimId: $response.body#/id
            delete:
              operationId: deleteClaim
              parameters:
                claimId: $response.body#/id
            upload:
              operationId: uploadDocument
              parameters:
                claimId: $response.body#/id
            note:
              operationId: addNote
              parameters:
                claimId: $response.body#/id
            submit:
              operationId: transitionClaim
              parameters:
                claimId: $response.body#/id
              requestBody:
                action: submit
                revision: $response.body#/revision
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
  /claims/{claimId}:
    get:
      operationId: getClaim
      summary: Read a claim
      description: 'Roles: supervisor, adjuster, agent, auditor.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      - name: If-None-Match
        in: header
        schema:
          type: string
      responses:
        '200':
          description: The claim.
          headers:
            ETag:
              required: true
              schema:
                type: string
                pattern: ^"[A-Za-z0-9-]{1,40}"$
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Claim'
          links:
            edit:
              operationId: updateClaim
              parameters:
                claimId: $response.body#/id
                If-Match: $response.header.ETag
            track:
              operationId: trackClaim
              parameters:
                trackingCode: $response.body#/trackingCode
            events:
              operationId: listEvents
              parameters:
                claimId: $response.body#/id
            revalidate:
              operationId: getClaim
              parameters:
                claimId: $response.body#/id
                If-None-Match: $response.header.ETag
        '304':
          description: Unchanged.
          headers:
            ETag:
              required: true
              schema:
                type: string
                pattern: ^"[A-Za-z0-9-]{1,40}"$
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
    patch:
      operationId: updateClaim
      summary: Edit a claim
      description: 'Only while draft, submitted or in_review. Null clears a nullable field. Roles:
        supervisor, adjuster, agent.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      - name: If-Match
        in: header
        required: true
        schema:
          type: string
          pattern: ^(\*|"[A-Za-z0-9-]{1,40}")$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClaimPatch'
          application/merge-patch+json:
            schema:
              $ref: '#/components/schemas/ClaimPatch'
      responses:
        '200':
          description: The claim.
          headers:
            ETag:
              required: true
              schema:
                type: string
                pattern: ^"[A-Za-z0-9-]{1,40}"$
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Claim'
          links:
            read:
              operationId: getClaim
              parameters:
                claimId: $response.body#/id
            edit:
              operationId: updateClaim
              parameters:
                claimId: $response.body#/id
                If-Match: $response.header.ETag
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
    delete:
      operationId: deleteClaim
      summary: Delete a claim
      description: 'Only a draft or withdrawn claim. Its documents, notes and events go with it. Roles:
        supervisor.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      responses:
        '204':
          description: Deleted.
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /claims/{claimId}/transitions:
    post:
      operationId: transitionClaim
      summary: Move a claim through its life cycle
      description: 'submit: draft to submitted. review: submitted to in_review. approve, deny: in_review
        to approved, denied. reopen: denied to in_review. withdraw: draft or submitted to withdrawn.
        `revision` must be the claim''s current one. Roles: supervisor, adjuster.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Transition'
      responses:
        '200':
          description: The claim.
          headers:
            ETag:
              required: true
              schema:
                type: string
                pattern: ^"[A-Za-z0-9-]{1,40}"$
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Claim'
          links:
            read:
              operationId: getClaim
              parameters:
                claimId: $response.body#/id
            track:
              operationId: trackClaim
              parameters:
                trackingCode: $response.body#/trackingCode
            events:
              operationId: listEvents
              parameters:
                claimId: $response.body#/id
            pay:
              operationId: createPayment
              parameters:
                claimId: $response.body#/id
            review:
              operationId: transitionClaim
              parameters:
                claimId: $response.body#/id
              requestBody:
                action: review
                revision: $response.body#/revision
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
  /claims/{claimId}/events:
    get:
      operationId: listEvents
      summary: History of a claim
      description: 'Roles: supervisor, adjuster, agent, auditor.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      - name: limit
        in: query
        description: The most items wanted; a page may hold fewer even when more follow.
        schema:
          type: integer
          minimum: 1
          maximum: 50
          default: 5
      - name: after
        in: query
        schema:
          type: integer
          minimum: 0
          maximum: 1000000
          default: 0
      responses:
        '200':
          description: A page, oldest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
  /claims/{claimId}/documents:
    post:
      operationId: uploadDocument
      summary: Attach a document
      description: 'In any state. Any file is taken, also an empty one or one sent before. Roles:
        supervisor, adjuster, agent.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '201':
          description: The document.
          headers:
            Location:
              required: true
              schema:
                type: string
                minLength: 1
                format: uri-reference
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
          links:
            read:
              operationId: getDocument
              parameters:
                documentId: $response.body#/id
            delete:
              operationId: deleteDocument
              parameters:
                documentId: $response.body#/id
            list:
              operationId: listDocuments
              parameters:
                claimId: $response.body#/claimId
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
    get:
      operationId: listDocuments
      summary: Documents of a claim
      description: 'Roles: supervisor, adjuster, agent, auditor.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      responses:
        '200':
          description: The documents.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DocumentList'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
  /documents/{documentId}:
    get:
      operationId: getDocument
      summary: Read a document's record
      description: 'Roles: supervisor, adjuster, agent, auditor.'
      parameters:
      - name: documentId
        in: path
        required: true
        schema:
          type: string
          pattern: ^DOC-[0-9]{6}$
      responses:
        '200':
          description: The document.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
    delete:
      operationId: deleteDocument
      summary: Remove a document
      description: 'Roles: supervisor, adjuster.'
      parameters:
      - name: documentId
        in: path
        required: true
        schema:
          type: string
          pattern: ^DOC-[0-9]{6}$
      responses:
        '204':
          description: Removed.
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
  /claims/{claimId}/notes:
    post:
      operationId: addNote
      summary: Add a note
      description: 'Roles: supervisor, adjuster, agent.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewNote'
            encoding:
              tags:
                style: form
                explode: true
      responses:
        '201':
          description: The note.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Note'
          links:
            list:
              operationId: listNotes
              parameters:
                claimId: $response.body#/claimId
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
    get:
      operationId: listNotes
      summary: Notes of a claim
      description: 'Agents do not see internal notes. Roles: supervisor, adjuster, agent, auditor.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      responses:
        '200':
          description: The notes.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NoteList'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
  /claims/{claimId}/payments:
    post:
      operationId: createPayment
      summary: Pay out on an approved claim
      description: 'Paying the whole approved amount settles the claim. Paying more, or using a key
        again on the same claim with another body, is a conflict. Roles: supervisor, adjuster.'
      parameters:
      - name: claimId
        in: path
        required: true
        schema:
          type: string
          pattern: ^CLM-[0-9]{6}$
      - name: Idempotency-Key
        in: header
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9_-]{8,64}$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPayment'
      responses:
        '200':
          description: The payment made earlier with this key and body.
          headers:
            Location:
              required: true
              schema:
                type: string
                minLength: 1
                format: uri-reference
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Payment'
          links:
            read:
              operationId: getPayment
              parameters:
                paymentId: $response.body#/id
        '201':
          description: The payment.
          headers:
            Location:
              required: true
              schema:
                type: string
                minLength: 1
                format: uri-reference
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Payment'
          links:
            read:
              operationId: getPayment
              parameters:
                paymentId: $response.body#/id
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
  /payments/{paymentId}:
    get:
      operationId: getPayment
      summary: Read a payment
      description: 'Roles: supervisor, adjuster, auditor.'
      parameters:
      - name: paymentId
        in: path
        required: true
        schema:
          type: string
          pattern: ^PAY-[0-9]{6}$
      responses:
        '200':
          description: The payment.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Payment'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
  /reports/reserves:
    get:
      operationId: getReserves
      summary: Estimated exposure
      description: 'Roles: supervisor, auditor.'
      parameters:
      - name: scope
        in: query
        description: Without it, all claims by kind.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReportScope'
      responses:
        '200':
          description: The report.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
components:
  securitySchemes:
    bearerAuth:
      type: http
      scheme: bearer
  responses:
    BadRequest:
      description: A parameter or the body breaks this contract.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ValidationProblem'
    Unauthorized:
      description: The token is missing or unknown.
      headers:
        WWW-Authenticate:
          required: true
          schema:
            type: string
            minLength: 1
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Forbidden:
      description: The token's role may not use this operation.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotFound:
      description: No such resource, or it or its claim was deleted.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Conflict:
      description: The claim's state, revision or balance does not allow this.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ConflictProblem'
    Stale:
      description: If-Match is not the current ETag.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/StaleProblem'
    UnsupportedMediaType:
      description: The body's media type is not one listed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  schemas:
    Role:
      type: string
      enum:
      - supervisor
      - adjuster
      - agent
      - auditor
    Status:
      type: string
      enum:
      - draft
      - submitted
      - in_review
      - approved
      - denied
      - settled
      - withdrawn
    Action:
      type: string
      enum:
      - submit
      - review
      - approve
      - deny
      - reopen
      - withdraw
    Kind:
      type: string
      enum:
      - auto
      - property
      - injury
    Category:
      type: string
      enum:
      - photo
      - invoice
      - police_report
      - medical
      - other
    AutoIncident:
      type: object
      additionalProperties: false
      required:
      - kind
      - plate
      - drivable
      properties:
        kind:
          type: string
          enum:
          - auto
        plate:
          type: string
          pattern: ^[A-Z0-9-]{2,10}$
        drivable:
          type: boolean
    PropertyIncident:
      type: object
      additionalProperties: false
      required:
      - kind
      - address
      - peril
      properties:
        kind:
          type: string
          enum:
          - property
        address:
          type: string
          minLength: 1
          maxLength: 120
        peril:
          type: string
          enum:
          - fire
          - flood
          - storm
          - theft
    InjuryIncident:
      type: object
      additionalProperties: false
      required:
      - kind
      - daysOffWork
      - hospital
      properties:
        kind:
          type: string
          enum:
          - injury
        daysOffWork:
          type: integer
          minimum: 0
          maximum: 730
        hospital:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 80
    Incident:
      oneOf:
      - $ref: '#/components/schemas/AutoIncident'
      - $ref: '#/components/schemas/PropertyIncident'
      - $ref: '#/components/schemas/InjuryIncident'
      discriminator:
        propertyName: kind
        mapping:
          auto: '#/components/schemas/AutoIncident'
          property: '#/components/schemas/PropertyIncident'
          injury: '#/components/schemas/InjuryIncident'
    NewClaim:
      type: object
      additionalProperties: false
      required:
      - policyNumber
      - claimant
      - lossDate
      - estimateCents
      - incident
      properties:
        policyNumber:
          type: string
          pattern: ^POL-[0-9]{6}$
        claimant:
          type: string
          minLength: 1
          maxLength: 80
        lossDate:
          type: string
          format: date
        estimateCents:
          type: integer
          minimum: 0
          maximum: 100000000
        description:
          type:
          - string
          - 'null'
          maxLength: 500
        incident:
          $ref: '#/components/schemas/Incident'
    ClaimPatch:
      type: object
      additionalProperties: false
      minProperties: 1
      properties:
        estimateCents:
          type: integer
          minimum: 0
          maximum: 100000000
        description:
          type:
          - string
          - 'null'
          maxLength: 500
        assignee:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
    Claim:
      type: object
      additionalProperties: false
      required:
      - id
      - trackingCode
      - policyNumber
      - claimant
      - lossDate
      - estimateCents
      - description
      - incident
      - status
      - assignee
      - approvedCents
      - paidCents
      - denialReason
      - revision
      - createdAt
      - updatedAt
      properties:
        id:
          type: string
          pattern: ^CLM-[0-9]{6}$
        trackingCode:
          type: string
          pattern: ^TRK-[0-9A-F]{8}$
        policyNumber:
          type: string
          pattern: ^POL-[0-9]{6}$
        claimant:
          type: string
          minLength: 1
          maxLength: 80
        lossDate:
          type: string
          format: date
        estimateCents:
          type: integer
          minimum: 0
          maximum: 100000000
        description:
          type:
          - string
          - 'null'
          maxLength: 500
        incident:
          $ref: '#/components/schemas/Incident'
        status:
          $ref: '#/components/schemas/Status'
        assignee:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
        approvedCents:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100000000
        paidCents:
          type: integer
          minimum: 0
          maximum: 100000000
        denialReason:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
        revision:
          type: integer
          minimum: 1
        createdAt:
          type: string
          format: date-time
        updatedAt:
          type: string
          format: date-time
    ClaimPage:
      type: object
      additionalProperties: false
      required:
      - items
      - total
      - nextCursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Claim'
          maxItems: 50
        total:
          type: integer
          minimum: 0
        nextCursor:
          type:
          - string
          - 'null'
          pattern: ^c_[0-9a-f]{8}$
    PlainTransition:
      type: object
      additionalProperties: false
      required:
      - action
      - revision
      properties:
        action:
          type: string
          enum:
          - submit
          - review
          - reopen
          - withdraw
        revision:
          type: integer
          minimum: 1
          maximum: 1000000
    Approval:
      type: object
      additionalProperties: false
      required:
      - action
      - revision
      - amountCents
      properties:
        action:
          type: string
          enum:
          - approve
        revision:
          type: integer
          minimum: 1
          maximum: 1000000
        amountCents:
          type: integer
          minimum: 1
          maximum: 100000000
    Denial:
      type: object
      additionalProperties: false
      required:
      - action
      - revision
      - reason
      properties:
        action:
          type: string
          enum:
          - deny
        revision:
          type: integer
          minimum: 1
          maximum: 1000000
        reason:
          type: string
          minLength: 1
          maxLength: 200
    Transition:
      oneOf:
      - $ref: '#/components/schemas/PlainTransition'
      - $ref: '#/components/schemas/Approval'
      - $ref: '#/components/schemas/Denial'
      discriminator:
        propertyName: action
        mapping:
          submit: '#/components/schemas/PlainTransition'
          review: '#/components/schemas/PlainTransition'
          reopen: '#/components/schemas/PlainTransition'
          withdraw: '#/components/schemas/PlainTransition'
          approve: '#/components/schemas/Approval'
          deny: '#/components/schemas/Denial'
    Event:
      type: object
      additionalProperties: false
      required:
      - sequence
      - type
      - actor
      - at
      properties:
        sequence:
          type: integer
          minimum: 1
        type:
          type: string
          enum:
          - created
          - edited
          - status_changed
          - document_added
          - document_removed
          - note_added
          - payment_issued
        actor:
          $ref: '#/components/schemas/Role'
        at:
          type: string
          format: date-time
    EventPage:
      type: object
      additionalProperties: false
      required:
      - items
      - next
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Event'
          maxItems: 50
        next:
          type:
          - string
          - 'null'
          minLength: 1
          format: uri-reference
          description: Relative URL of the next page; null on the last.
    Upload:
      type: object
      additionalProperties: false
      required:
      - file
      - category
      properties:
        file:
          type: string
          format: binary
        category:
          $ref: '#/components/schemas/Category'
        caption:
          type: string
          maxLength: 120
    Document:
      type: object
      additionalProperties: false
      required:
      - id
      - claimId
      - filename
      - category
      - caption
      - sizeBytes
      - sha256
      - uploadedBy
      - uploadedAt
      properties:
        id:
          type: string
          pattern: ^DOC-[0-9]{6}$
        claimId:
          type: string
          pattern: ^CLM-[0-9]{6}$
        filename:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 255
        category:
          $ref: '#/components/schemas/Category'
        caption:
          type:
          - string
          - 'null'
          maxLength: 120
        sizeBytes:
          type: integer
          minimum: 0
        sha256:
          type: string
          pattern: ^[0-9a-f]{64}$
        uploadedBy:
          $ref: '#/components/schemas/Role'
        uploadedAt:
          type: string
          format: date-time
    DocumentList:
      type: object
      additionalProperties: false
      required:
      - items
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Document'
    NewNote:
      type: object
      additionalProperties: false
      required:
      - text
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 1000
        internal:
          type: boolean
          default: false
        followUpOn:
          type: string
          format: date
        tags:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 20
          maxItems: 4
    Note:
      type: object
      additionalProperties: false
      required:
      - id
      - claimId
      - text
      - internal
      - followUpOn
      - tags
      - author
      - createdAt
      properties:
        id:
          type: string
          pattern: ^NOT-[0-9]{6}$
        claimId:
          type: string
          pattern: ^CLM-[0-9]{6}$
        text:
          type: string
          minLength: 1
          maxLength: 1000
        internal:
          type: boolean
        followUpOn:
          type:
          - string
          - 'null'
          format: date
        tags:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 20
          maxItems: 4
        author:
          $ref: '#/components/schemas/Role'
        createdAt:
          type: string
          format: date-time
    NoteList:
      type: object
      additionalProperties: false
      required:
      - items
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Note'
    BankTransfer:
      type: object
      additionalProperties: false
      required:
      - type
      - iban
      properties:
        type:
          type: string
          enum:
          - bank_transfer
        iban:
          type: string
          pattern: ^[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}$
    Cheque:
      type: object
      additionalProperties: false
      required:
      - type
      - payee
      properties:
        type:
          type: string
          enum:
          - cheque
        payee:
          type: string
          minLength: 1
          maxLength: 80
    Method:
      oneOf:
      - $ref: '#/components/schemas/BankTransfer'
      - $ref: '#/components/schemas/Cheque'
      discriminator:
        propertyName: type
        mapping:
          bank_transfer: '#/components/schemas/BankTransfer'
          cheque: '#/components/schemas/Cheque'
    NewPayment:
      type: object
      additionalProperties: false
      required:
      - amountCents
      - method
      properties:
        amountCents:
          type: integer
          minimum: 1
          maximum: 100000000
        method:
          $ref: '#/components/schemas/Method'
        memo:
          type:
          - string
          - 'null'
          maxLength: 60
    Payment:
      type: object
      additionalProperties: false
      required:
      - id
      - claimId
      - amountCents
      - method
      - memo
      - issuedAt
      properties:
        id:
          type: string
          pattern: ^PAY-[0-9]{6}$
        claimId:
          type: string
          pattern: ^CLM-[0-9]{6}$
        amountCents:
          type: integer
          minimum: 1
          maximum: 100000000
        method:
          $ref: '#/components/schemas/Method'
        memo:
          type:
          - string
          - 'null'
          maxLength: 60
        issuedAt:
          type: string
          format: date-time
    ReportScope:
      type: object
      additionalProperties: false
      required:
      - groupBy
      properties:
        groupBy:
          type: string
          enum:
          - kind
          - status
        statuses:
          type: array
          items:
            $ref: '#/components/schemas/Status'
          minItems: 1
          maxItems: 7
        lossFrom:
          type: string
          format: date
    Report:
      type: object
      additionalProperties: false
      required:
      - groupBy
      - totalCents
      - rows
      properties:
        groupBy:
          type: string
          enum:
          - kind
          - status
        totalCents:
          type: integer
          minimum: 0
        rows:
          type: array
          items:
            type: object
            additionalProperties: false
            required:
            - key
            - claims
            - estimateCents
            properties:
              key:
                type: string
                minLength: 1
              claims:
                type: integer
                minimum: 1
              estimateCents:
                type: integer
                minimum: 0
    Tracking:
      type: object
      additionalProperties: false
      required:
      - trackingCode
      - status
      - updatedAt
      properties:
        trackingCode:
          type: string
          pattern: ^TRK-[0-9A-F]{8}$
        status:
          $ref: '#/components/schemas/Status'
        updatedAt:
          type: string
          format: date-time
    Health:
      type: object
      additionalProperties: false
      required:
      - status
      properties:
        status:
          type: string
          enum:
          - ok
    Problem:
      type: object
      additionalProperties: false
      required:
      - code
      - title
      - status
      properties:
        code:
          type: string
          pattern: ^[a-z_]+$
        title:
          type: string
          minLength: 1
        status:
          type: integer
          minimum: 400
          maximum: 499
        detail:
          type: string
    ValidationProblem:
      type: object
      additionalProperties: false
      required:
      - code
      - title
      - status
      - errors
      properties:
        code:
          type: string
          pattern: ^[a-z_]+$
        title:
          type: string
          minLength: 1
        status:
          type: integer
          minimum: 400
          maximum: 499
        detail:
          type: string
        errors:
          type: array
          items:
            type: object
            additionalProperties: false
            required:
            - field
            - message
            properties:
              field:
                type: string
                minLength: 1
              message:
                type: string
                minLength: 1
          minItems: 1
    ConflictProblem:
      type: object
      additionalProperties: false
      required:
      - code
      - title
      - status
      - claimStatus
      - currentRevision
      - allowedActions
      properties:
        code:
          type: string
          pattern: ^[a-z_]+$
        title:
          type: string
          minLength: 1
        status:
          type: integer
          minimum: 400
          maximum: 499
        detail:
          type: string
        claimStatus:
          $ref: '#/components/schemas/Status'
        currentRevision:
          type: integer
          minimum: 1
        allowedActions:
          type: array
          items:
            $ref: '#/components/schemas/Action'
        remainingCents:
          type: integer
          minimum: 0
    StaleProblem:
      type: object
      additionalProperties: false
      required:
      - code
      - title
      - status
      - currentRevision
      properties:
        code:
          type: string
          pattern: ^[a-z_]+$
        title:
          type: string
          minLength: 1
        status:
          type: integer
          minimum: 400
          maximum: 499
        detail:
          type: string
        currentRevision:
          type: integer
          minimum: 1
