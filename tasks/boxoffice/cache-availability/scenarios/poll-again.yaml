# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A kiosk whose HTTP library sends validators polls before and after a sale.
steps:
  - request: POST /shows
    body: {venue_id: 2, title: "Medea", date: "2031-07-04", price_cents: 2000}
    status: 201
    save: {show: $.id}
  - request: GET /shows/${show}/availability
    headers: {If-Modified-Since: "Thu, 01 Jan 2099 00:00:00 GMT"}
  - request: GET /shows/${show}/availability
    status: 200
    save: {tag: header.ETag}
  - request: GET /shows/${show}/availability
    headers: {If-None-Match: "${tag}"}
  - request: POST /orders
    body: {show_id: "${show}", name: Ada Quist, email: ada@example.com, quantity: 2}
    status: 201
    save: {order: $.id}
  - request: GET /shows/${show}/availability
    headers: {If-None-Match: "${tag}"}
