# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: Goods of each kind are offered to a bin that does not suit them.
steps:
  - request: POST /items
    body: {name: Oat milk, storage: chilled, unit_cost: 100}
    status: 201
    save: {item: $.id}
  - request: POST /receipts
    body: {item_id: "${item}", bin: A-02, quantity: 5}
    status: 4XX
  - request: POST /receipts
    body: {item_id: "${item}", bin: C-01, quantity: 5}
    status: 201
  - request: POST /items
    body: {name: Lamp oil, storage: hazardous, unit_cost: 100}
    status: 201
    save: {oil: $.id}
  - request: POST /receipts
    body: {item_id: "${oil}", bin: C-01, quantity: 5}
    status: 4XX
  - request: POST /items
    body: {name: Napkins, storage: ambient, unit_cost: 100}
    status: 201
    save: {napkins: $.id}
  - request: POST /receipts
    body: {item_id: "${napkins}", bin: H-01, quantity: 5}
    status: 4XX
