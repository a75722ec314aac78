# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A show with eight seats sold is moved to a room for six.
steps:
  - request: POST /shows
    body: {venue_id: 2, title: "Medea", date: "2031-07-04", price_cents: 2000}
    status: 201
    save: {show: $.id}
  - request: POST /orders
    body: {show_id: "${show}", name: Ada Quist, email: ada@example.com, quantity: 8}
    status: 201
    save: {order: $.id}
  - request: PATCH /shows/${show}
    body: {venue_id: 4}
    status: 4XX
  - request: PATCH /shows/${show}
    body: {venue_id: 3}
    status: 200
