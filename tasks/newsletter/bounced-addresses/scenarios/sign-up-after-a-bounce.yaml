# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: An address bounces for good on one list, and is offered to another.
steps:
  - request: POST /lists
    body: {name: Compost Club}
    status: 201
    save: {list: $.id}
  - request: POST /lists/${list}/subscribers
    body: {email: runa.gone@example.com, name: Runa Falk}
    status: 201
    save: {subscriber: $.id}
  - request: POST /campaigns
    body: {list_id: "${list}", subject: Turning the heap, body: Bring a fork.}
    status: 201
    save: {campaign: $.id}
  - request: POST /campaigns/${campaign}/send
    status: 200
  - request: GET /campaigns/${campaign}/deliveries
    status: 200
    save: {message: "$.items[0].message_id"}
  - request: POST /bounces
    body: {message_id: "${message}", kind: hard, detail: "550 no such user"}
    status: 204
  - request: POST /lists
    body: {name: Wormery News}
    status: 201
    save: {other: $.id}
  - request: POST /lists/${other}/subscribers
    body: {email: runa.gone@example.com}
    status: 4XX
