# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: Seven top-ups of one wallet in a row.
steps:
  - request: POST /customers
    body: {name: Rafael Soto, email: rafael.soto@example.com, verified: true}
    status: 201
    save: {customer: $.id}
  - request: POST /wallets
    body: {customer_id: "${customer}", currency: EUR}
    status: 201
    save: {wallet: $.id}
  - request: POST /wallets/${wallet}/top-ups
    body: {amount: 100, method: card}
    status: 201
    repeat: 5
  - request: POST /wallets/${wallet}/top-ups
    body: {amount: 100, method: card}
    status: 4XX
    repeat: 2
  - request: GET /wallets/${wallet}/statement
    status: 200
