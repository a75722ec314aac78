# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A wallet with a pending payout is frozen, looked at and unfrozen.
steps:
  - request: POST /customers
    body: {name: Felix Aigner, email: felix.aigner@example.com, verified: true}
    status: 201
    save: {customer: $.id}
  - request: POST /wallets
    body: {customer_id: "${customer}", currency: EUR}
    status: 201
    save: {wallet: $.id}
  - request: POST /wallets/${wallet}/top-ups
    body: {amount: 9000, method: bank}
    status: 201
  - request: POST /payouts
    body:
      wallet_id: ${wallet}
      amount: 9000
      account_holder: Felix Aigner
      iban: AT611904300234573201
    status: 201
    save: {payout: $.id}
  - request: PATCH /wallets/${wallet}
    body: {frozen: true}
    status: 200
  - request: GET /payouts/${payout}
    role: support
    status: 200
  - request: GET /payout-queue
    status: 200
  - request: GET /wallets/${wallet}/statement
    status: 200
  - request: GET /treasury/position
    status: 200
  - request: POST /payouts/${payout}/settle
    body: {outcome: paid}
    status: 4XX
  - request: DELETE /customers/${customer}
    status: 4XX
  - request: PATCH /wallets/${wallet}
    body: {frozen: false}
    status: 200
  - request: POST /payouts/${payout}/settle
    body: {outcome: paid}
    status: 200
