# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: Two large lines for one item are ordered and picked from one bin.
steps:
  - request: POST /items
    body: {name: Sugar stick, storage: ambient, unit_cost: 2}
    status: 201
    save: {item: $.id}
  - request: POST /receipts
    body: {item_id: "${item}", bin: A-02, quantity: 800}
    status: 201
    repeat: 2
  - request: POST /orders
    body:
      customer: Station Kiosks
      lines: [{item_id: "${item}", quantity: 700}, {item_id: "${item}", quantity: 600}]
    status: 201
    save: {order: $.id}
  - request: GET /orders/${order}
    status: 200
  - request: POST /orders/${order}/pick
    status: 200
  - request: GET /movements
    query: {item_id: "${item}"}
    status: 200
