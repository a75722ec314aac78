# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A customer withdraws everything and leaves, and the books are read.
steps:
  - request: POST /customers
    body: {name: Greta Huber, email: greta.huber@example.com, verified: true}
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
      account_holder: Greta Huber
      iban: AT611904300234573201
    status: 201
    save: {payout: $.id}
  - request: POST /payouts/${payout}/settle
    body: {outcome: paid}
    status: 200
  - request: DELETE /customers/${customer}
    status: 204
  - request: GET /customers/${customer}
    status: 200
  - request: GET /payouts/${payout}
    status: 200
  - request: GET /wallets/${wallet}/statement
    status: 200
  - request: DELETE /customers/${customer}
  - request: POST /customers
    body: {name: Greta Huber, email: greta.huber@example.com}
    status: 201
