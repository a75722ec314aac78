# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: One order's tickets are asked for five times in a row.
steps:
  - request: POST /shows
    body: {venue_id: 2, title: "Medea", date: "2031-07-04", price_cents: 2000}
    status: 201
    save: {show: $.id}
  - request: POST /orders
    body: {show_id: "${show}", name: Ada Quist, email: ada@example.com, quantity: 2}
    status: 201
    save: {order: $.id}
  - request: POST /orders/${order}/resend
    status: 202
    repeat: 3
  - request: POST /orders/${order}/resend
    repeat: 2
  - request: GET /orders/${order}
    status: 200
  - request: GET /activity
    status: 200
