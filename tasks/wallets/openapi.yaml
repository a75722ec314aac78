openapi: 3.0.3
info:
  title: Wallets
  version: 1.9.0
  description: |
    Stored-value wallets: customers top them up, pay one another, and withdraw to a bank account.
    It is used by the consumer app's back end, the support console, the bank job and finance.

    **Compatibility.** Clients switch on our statuses and codes, and some parse strictly. Within
    version 1 an existing operation gains no new status, error code, enum value or response field,
    and every type, pattern and bound stated here holds. The wording of messages may change.

    Every amount is a whole number of minor units, such as cents. Times are in UTC. Unknown fields
    of a request are ignored. A request that is refused changes nothing.
security:
  - bearerAuth: []
paths:
  /customers:
    post:
      operationId: addCustomer
      summary: Sign a customer up
      description: The customer starts with no wallet. No two customers share an email address.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, email]
              properties:
                name: {$ref: "#/components/schemas/PersonName"}
                email: {$ref: "#/components/schemas/Email"}
                phone: {$ref: "#/components/schemas/Phone"}
                verified: {type: boolean, default: false}
                protected: {type: boolean, default: false}
      responses:
        "201":
          description: The new customer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Customer"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409":
          description: Another customer has this email address.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [email_taken]}
                  message: {$ref: "#/components/schemas/Message"}
  /customers/{customer_id}:
    parameters:
      - {name: customer_id, in: path, required: true, schema: {type: integer}}
    get:
      operationId: getCustomer
      summary: Get a customer
      description: Closed accounts can be looked up too, as their wallets still refer to them.
      responses:
        "200":
          description: The customer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Customer"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      operationId: closeCustomer
      summary: Close a customer's account
      description: |
        All of the customer's wallets are closed with it. Their statements and payouts stay
        readable for the auditors. It is safe to repeat.
      responses:
        "204":
          description: The account is closed.
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: A wallet still holds money, or a payout is not settled.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [funds_remain]}
                  message: {$ref: "#/components/schemas/Message"}
  /wallets:
    post:
      operationId: openWallet
      summary: Open a wallet
      description: It starts empty. A customer may have several, even in one currency.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [customer_id, currency]
              properties:
                customer_id: {$ref: "#/components/schemas/Id"}
                currency: {$ref: "#/components/schemas/Currency"}
      responses:
        "201":
          description: The new wallet.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Wallet"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The customer's account is closed.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [customer_closed]}
                  message: {$ref: "#/components/schemas/Message"}
  /wallets/{wallet_id}:
    parameters:
      - $ref: "#/components/parameters/WalletId"
    get:
      operationId: getWallet
      summary: Get a wallet and its balance
      responses:
        "200":
          description: The wallet.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Wallet"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: freezeWallet
      summary: Freeze or unfreeze a wallet
      description: |
        The fraud team freezes a wallet while it looks into it. A frozen wallet takes part in no
        top-up, transfer or new payout. A closed wallet cannot be changed.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [frozen]
              properties:
                frozen: {type: boolean}
      responses:
        "200":
          description: The wallet after the change.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Wallet"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongState"}
  /wallets/{wallet_id}/top-ups:
    parameters:
      - $ref: "#/components/parameters/WalletId"
    post:
      operationId: topUp
      summary: Add money to a wallet
      description: The money can be spent at once. A wallet can be filled to 5,000,000 at most.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [amount, method]
              properties:
                amount: {$ref: "#/components/schemas/Amount"}
                method: {type: string, enum: [card, bank]}
      responses:
        "201":
          description: The money was added.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TopUp"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongState"}
        "422":
          description: The top-up would take the wallet past one of its limits.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [limit_exceeded]}
                  message: {$ref: "#/components/schemas/Message"}
  /wallets/{wallet_id}/statement:
    parameters:
      - $ref: "#/components/parameters/WalletId"
    get:
      operationId: getStatement
      summary: Read a wallet's statement
      description: Newest first. The app shows it, and the auditors' tool imports it.
      parameters:
        - name: limit
          in: query
          description: The most lines to return.
          schema: {type: integer, minimum: 1, maximum: 100, default: 25}
        - name: before
          in: query
          description: Only lines with a lower id. Pass the last page's `next_before`.
          schema: {$ref: "#/components/schemas/Id"}
      responses:
        "200":
          description: One page of the statement.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Statement"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /transfers:
    post:
      operationId: makeTransfer
      summary: Pay from one wallet into another
      description: Both must be active and in the same currency. The reference shows on both statements.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [from_wallet_id, to_wallet_id, amount, reference]
              properties:
                from_wallet_id: {$ref: "#/components/schemas/Id"}
                to_wallet_id: {$ref: "#/components/schemas/Id"}
                amount: {$ref: "#/components/schemas/Amount"}
                reference: {$ref: "#/components/schemas/Reference"}
      responses:
        "201":
          description: The money has moved.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Transfer"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongState"}
        "422":
          description: The transfer was declined.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [insufficient_funds, limit_exceeded, currency_mismatch, same_wallet]}
                  message: {$ref: "#/components/schemas/Message"}
  /payouts:
    post:
      operationId: requestPayout
      summary: Withdraw to a bank account
      description: |
        The money leaves the wallet at once, and comes back if the bank cannot deliver it. Only a
        verified customer can be paid out.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [wallet_id, amount, account_holder, iban]
              properties:
                wallet_id: {$ref: "#/components/schemas/Id"}
                amount: {$ref: "#/components/schemas/Amount"}
                account_holder: {$ref: "#/components/schemas/PersonName"}
                iban:
                  type: string
                  description: In capitals, with no spaces.
                  pattern: "^[A-Z]{2}[0-9]{2}[A-Z0-9]{4}[0-9]{7,24}$"
      responses:
        "201":
          description: The payout is waiting for the bank job.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Payout"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongState"}
        "422":
          description: The wallet holds too little, or our rules do not allow this payout.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [code, message]
                properties:
                  code: {type: string, enum: [insufficient_funds, not_eligible]}
                  message: {$ref: "#/components/schemas/Message"}
  /payouts/{payout_id}:
    parameters:
      - $ref: "#/components/parameters/PayoutId"
    get:
      operationId: getPayout
      summary: Get a payout
      responses:
        "200":
          description: The payout.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Payout"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /payouts/{payout_id}/settle:
    parameters:
      - $ref: "#/components/parameters/PayoutId"
    post:
      operationId: settlePayout
      summary: Record what the bank did with a payout
      description: A failed payout is returned to its wallet, even if that overfills it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [outcome]
              properties:
                outcome: {type: string, enum: [paid, failed]}
                note: {type: string, minLength: 1, maxLength: 200}
      responses:
        "200":
          description: The settled payout.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Payout"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongState"}
  /payout-queue:
    get:
      operationId: getPayoutQueue
      summary: List the payouts that are to be sent
      description: Oldest first. The bank job sends whatever it finds here.
      parameters:
        - name: limit
          in: query
          description: The most payouts to return.
          schema: {type: integer, minimum: 1, maximum: 100, default: 50}
      responses:
        "200":
          description: The head of the queue.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Queue"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
  /treasury/position:
    get:
      operationId: getPosition
      summary: Get the totals for reconciliation
      description: Finance loads these into the general ledger each morning.
      responses:
        "200":
          description: The totals since the service began.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Position"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
components:
  securitySchemes:
    bearerAuth:
      type: http
      scheme: bearer
      description: An operator's token, or a support token, which cannot change anything.
  parameters:
    WalletId: {name: wallet_id, in: path, required: true, schema: {type: integer}}
    PayoutId: {name: payout_id, in: path, required: true, schema: {type: integer}}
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
      description: The token is missing or wrong.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [unauthorized]}
              message: {$ref: "#/components/schemas/Message"}
    Forbidden:
      description: The operation is for operators only.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [forbidden]}
              message: {$ref: "#/components/schemas/Message"}
    NotFound:
      description: A record that the request names was not found.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [not_found]}
              message: {$ref: "#/components/schemas/Message"}
    WrongState:
      description: The wallet is frozen or closed, or the payout is not waiting to be sent.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [code, message]
            properties:
              code: {type: string, enum: [wallet_unavailable, not_pending]}
              message: {$ref: "#/components/schemas/Message"}
  schemas:
    Id: {type: integer, minimum: 1, maximum: 2147483647}
    Amount: {type: integer, minimum: 1, maximum: 1000000}
    Currency: {type: string, enum: [EUR, GBP, CHF]}
    Message: {type: string, description: A sentence for people. Programs should go by the code.}
    PersonName: {type: string, minLength: 1, maxLength: 70}
    Email: {type: string, maxLength: 120, pattern: "^[^@ ]+@[^@ ]+$"}
    Phone: {type: string, nullable: true, pattern: '^\+[0-9]{7,15}$'}
    Reference: {type: string, minLength: 1, maxLength: 80}
    Customer:
      type: object
      additionalProperties: false
      required: [id, name, email, phone, verified, protected, wallet_ids, closed_at]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        name: {$ref: "#/components/schemas/PersonName"}
        email: {$ref: "#/components/schemas/Email"}
        phone: {$ref: "#/components/schemas/Phone"}
        verified: {type: boolean, description: Their identity has been checked.}
        protected: {type: boolean, description: A public figure or a member of our staff.}
        wallet_ids: {type: array, items: {$ref: "#/components/schemas/Id"}}
        closed_at: {type: string, format: date-time, nullable: true}
    Wallet:
      type: object
      additionalProperties: false
      required: [id, customer_id, currency, balance, status]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        customer_id: {$ref: "#/components/schemas/Id"}
        currency: {$ref: "#/components/schemas/Currency"}
        balance: {type: integer, minimum: 0}
        status: {type: string, enum: [active, frozen, closed]}
    TopUp:
      type: object
      additionalProperties: false
      required: [entry_id, amount, balance]
      properties:
        entry_id: {$ref: "#/components/schemas/Id"}
        amount: {$ref: "#/components/schemas/Amount"}
        balance: {type: integer, minimum: 0, description: The wallet's balance afterwards.}
    Transfer:
      type: object
      additionalProperties: false
      required: [id, from_wallet_id, to_wallet_id, amount, currency, reference, created_at]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        from_wallet_id: {$ref: "#/components/schemas/Id"}
        to_wallet_id: {$ref: "#/components/schemas/Id"}
        amount: {$ref: "#/components/schemas/Amount"}
        currency: {$ref: "#/components/schemas/Currency"}
        reference: {$ref: "#/components/schemas/Reference"}
        created_at: {type: string, format: date-time}
    Payout:
      type: object
      additionalProperties: false
      required: [id, wallet_id, amount, account_holder, iban, status, note, created_at, settled_at]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        wallet_id: {$ref: "#/components/schemas/Id"}
        amount: {$ref: "#/components/schemas/Amount"}
        account_holder: {$ref: "#/components/schemas/PersonName"}
        iban: {type: string, minLength: 1, maxLength: 34, description: For display.}
        status:
          type: string
          minLength: 1
          description: |
            Such as `pending`, `paid` or `failed`. This is not a fixed list: show a value that you
            do not know as it is, and go by `settled_at` to tell whether the payout is over.
        note:
          type: string
          nullable: true
          description: Anything that people should know about it, such as why it failed.
        created_at: {type: string, format: date-time}
        settled_at: {type: string, format: date-time, nullable: true}
    Queue:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Payout"}}
    Statement:
      type: object
      additionalProperties: false
      required: [currency, lines, next_before]
      properties:
        currency: {$ref: "#/components/schemas/Currency"}
        lines: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/StatementLine"}}
        next_before: {type: integer, nullable: true, description: Null on the last page.}
    StatementLine:
      type: object
      additionalProperties: false
      required: [id, kind, amount, balance_after, reference, bank, created_at]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        kind: {type: string, enum: [top_up, transfer_in, transfer_out, payout, payout_returned]}
        amount: {type: integer, description: Negative for money that left the wallet.}
        balance_after: {type: integer, minimum: 0}
        reference: {$ref: "#/components/schemas/Reference"}
        bank:
          nullable: true
          description: Where the money went. Null if there is no bank account to show.
          type: object
          additionalProperties: false
          required: [country, ending]
          properties:
            country: {type: string, pattern: "^[A-Z]{2}$"}
            ending: {type: string, pattern: "^[0-9]{4}$", description: The last four digits.}
        created_at: {type: string, format: date-time}
    Position:
      type: object
      additionalProperties: false
      required: [held, outflows]
      properties:
        held:
          type: array
          description: What customers hold, by currency.
          items:
            type: object
            additionalProperties: false
            required: [currency, wallets, amount]
            properties:
              currency: {$ref: "#/components/schemas/Currency"}
              wallets: {type: integer, minimum: 1}
              amount: {type: integer, minimum: 0}
        outflows:
          type: array
          description: What has been withdrawn, by currency and bucket.
          items:
            type: object
            additionalProperties: false
            required: [currency, bucket, count, amount]
            properties:
              currency: {$ref: "#/components/schemas/Currency"}
              bucket:
                type: string
                description: Each is an account of the general ledger. All that is unsettled is `pending`.
                enum: [pending, paid, failed]
              count: {type: integer, minimum: 1}
              amount: {type: integer, minimum: 1}
