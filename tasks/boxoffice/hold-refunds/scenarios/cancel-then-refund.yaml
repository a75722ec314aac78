# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: An order of a cancelled show is read everywhere, before and after its refund.
steps:
  - request: POST /shows
    body: {venue_id: 2, title: "Medea", date: "2031-07-04", price_cents: 2000}
    status: 201
    save: {show: $.id}
  - request: POST /orders
    body: {show_id: "${show}", name: Ada Quist, email: ada@example.com, quantity: 2}
    status: 201
    save: {order: $.id}
  - request: POST /shows/${show}/cancel
    status: 200
  - request: GET /orders/${order}
    status: 200
  - request: GET /shows/${show}/settlement
    status: 200
  - request: POST /orders/${order}/resend
  - request: POST /orders/${order}/refund
    status: 200
  - request: GET /shows/${show}/settlement
    status: 200
  - request: GET /activity
    status: 200
