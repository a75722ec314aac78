# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A draft is deleted, and then asked for in every way.
steps:
  - request: POST /lists
    body: {name: Compost Club}
    status: 201
    save: {list: $.id}
  - request: POST /lists/${list}/subscribers
    body: {email: runa.undone@example.com, name: Runa Falk}
    status: 201
    save: {subscriber: $.id}
  - request: POST /campaigns
    body: {list_id: "${list}", subject: Turning the heap, body: Bring a fork.}
    status: 201
    save: {campaign: $.id}
  - request: DELETE /campaigns/${campaign}
    status: 204
  - request: GET /campaigns/${campaign}
  - request: GET /campaigns/${campaign}/deliveries
  - request: GET /campaigns/${campaign}/report
  - request: POST /campaigns/${campaign}/send
  - request: DELETE /campaigns/${campaign}
  - request: GET /campaigns
    status: 200
