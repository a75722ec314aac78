# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A show with the longest title is sold and refunded, and the activity is read.
steps:
  - request: POST /shows
    body: {venue_id: 3, title: "The Most Lamentable Comedy and Most Cruel Death of Pyramus and Thisbe, in 2 Acts", date: "2031-07-04", price_cents: 2000}
    status: 201
    save: {show: $.id}
  - request: POST /orders
    body: {show_id: "${show}", name: Ada Quist, email: ada@example.com, quantity: 2}
    status: 201
    save: {order: $.id}
  - request: POST /orders/${order}/refund
    status: 200
  - request: GET /activity
    status: 200
