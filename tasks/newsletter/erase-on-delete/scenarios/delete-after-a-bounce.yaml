# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A subscriber whose mail bounced is deleted, and then it bounces again.
steps:
  - request: POST /lists
    body: {name: Compost Club}
    status: 201
    save: {list: $.id}
  - request: POST /lists/${list}/subscribers
    body: {email: runa.erased@example.com, name: Runa Falk}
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
    body: {message_id: "${message}", kind: soft, detail: "452 Runa Falk is over quota"}
    status: 204
  - request: DELETE /subscribers/${subscriber}
    status: 204
  - request: GET /campaigns/${campaign}/deliveries
    status: 200
  - request: GET /campaigns/${campaign}/report
    status: 200
  - request: GET /lists/${list}/subscribers
    status: 200
  - request: POST /bounces
    body: {message_id: "${message}", kind: hard, detail: "550 Runa Falk is unknown"}
  - request: GET /campaigns/${campaign}/deliveries
    status: 200
  - request: GET /campaigns/${campaign}/report
    status: 200
