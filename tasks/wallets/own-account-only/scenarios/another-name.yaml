# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A payout to someone else's account, then to the customer's own.
steps:
  - request: POST /customers
    body: {name: Lukas Gruber, email: lukas.gruber@example.com, verified: true}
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
      account_holder: Sabine Moser
      iban: AT611904300234573201
    status: 4XX
  - request: POST /payouts
    body:
      wallet_id: ${wallet}
      amount: 9000
      account_holder: LUKAS GRUBER
      iban: AT611904300234573201
    status: 201
