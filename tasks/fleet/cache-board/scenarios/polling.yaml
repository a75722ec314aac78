# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A screen polls its board as an HTTP cache would, before and after a change.
steps:
  - request: GET /depots/NCL/board
    status: 200
    save: {tag: header.ETag}
  - request: GET /depots/NCL/board
    headers: {If-None-Match: "${tag}"}
    repeat: 2
  - request: POST /vehicles
    body: {plate: NA25 POL, make: Toyota, model: Proace, depot: NCL, odometer_km: 10}
    status: 201
  - request: GET /depots/NCL/board
    headers: {If-None-Match: "${tag}"}
