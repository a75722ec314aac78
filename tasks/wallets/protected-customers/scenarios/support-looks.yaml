# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: Support asks for each record of a protected customer.
steps:
  - request: POST /customers
    body: {name: Astrid Holm, email: astrid.holm@example.com, verified: true, protected: true}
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
      account_holder: Astrid Holm
      iban: AT611904300234573201
    status: 201
    save: {payout: $.id}
  - request: GET /customers/${customer}
    role: support
  - request: GET /wallets/${wallet}
    role: support
  - request: GET /wallets/${wallet}/statement
    role: support
  - request: GET /payouts/${payout}
    role: support
  - request: GET /customers/${customer}
    status: 200
