# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: An item with a history is deleted, and then met in every other way.
steps:
  - request: POST /items
    body: {name: Easter mug, storage: ambient, unit_cost: 100}
    status: 201
    save: {item: $.id}
  - request: POST /receipts
    body: {item_id: "${item}", bin: A-02, quantity: 4}
    status: 201
  - request: POST /write-offs
    body: {item_id: "${item}", bin: A-02, quantity: 4, reason: Dropped}
    status: 201
  - request: DELETE /items/${item}
    status: 2XX
  - request: GET /items/${item}
    status: 200
  - request: GET /items
    status: 200
  - request: GET /movements
    query: {item_id: "${item}"}
    status: 200
  - request: POST /receipts
    body: {item_id: "${item}", bin: A-02, quantity: 1}
    status: 4XX
  - request: POST /write-offs
    body: {item_id: "${item}", bin: A-02, quantity: 1, reason: Dropped}
    status: 4XX
  - request: POST /orders
    body: {customer: Station Kiosks, lines: [{item_id: "${item}", quantity: 1}]}
    status: 4XX
  - request: DELETE /items/${item}
