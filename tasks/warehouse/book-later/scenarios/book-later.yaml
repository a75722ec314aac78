# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: An order is shipped, and read while the carrier is still at work.
steps:
  - request: POST /items
    body: {name: Milk jug, storage: ambient, unit_cost: 100}
    status: 201
    save: {item: $.id}
  - request: POST /receipts
    body: {item_id: "${item}", bin: A-02, quantity: 5}
    status: 201
  - request: POST /orders
    body: {customer: Station Kiosks, lines: [{item_id: "${item}", quantity: 2}]}
    status: 201
    save: {order: $.id}
  - request: POST /orders/${order}/pick
    status: 200
  - request: POST /shipments
    body: {order_id: "${order}", service: standard}
    status: 2XX
    save: {shipment: $.id}
  - request: GET /shipments/${shipment}
    status: 200
  - request: GET /orders/${order}
    status: 200
  - request: POST /shipments
    body: {order_id: "${order}", service: standard}
    status: 4XX
