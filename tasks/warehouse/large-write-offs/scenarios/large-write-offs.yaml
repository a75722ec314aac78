# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A clerk writes off a little, then too much, which a manager then books.
steps:
  - request: POST /items
    body: {name: Lever machine, storage: ambient, unit_cost: 20000}
    status: 201
    save: {item: $.id}
  - request: POST /receipts
    body: {item_id: "${item}", bin: A-02, quantity: 10}
    status: 201
  - request: POST /write-offs
    body: {item_id: "${item}", bin: A-02, quantity: 1, reason: Dropped}
    status: 201
    role: clerk
  - request: POST /write-offs
    body: {item_id: "${item}", bin: A-02, quantity: 3, reason: Dropped}
    status: 4XX
    role: clerk
  - request: POST /write-offs
    body: {item_id: "${item}", bin: A-02, quantity: 3, reason: Dropped}
    status: 201
  - request: GET /movements
    query: {item_id: "${item}"}
    status: 200
