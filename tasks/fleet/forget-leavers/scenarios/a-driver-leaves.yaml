# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A driver makes a trip and leaves, and everything that showed them is read.
steps:
  - request: POST /vehicles
    body: {plate: YF22 GDP, make: Peugeot, model: Boxer, depot: LDS, odometer_km: 52000}
    status: 201
    save: {vehicle: $.id}
  - request: POST /drivers
    body: {name: Gwen Probert, depot: LDS, phone: "+447700900171", licence_number: PROBE757021G99NB}
    status: 201
    save: {driver: $.id}
  - request: POST /trips
    body: {vehicle_id: "${vehicle}", driver_id: "${driver}", destination: Bradford}
    status: 201
    save: {trip: $.id}
  - request: POST /trips/${trip}/finish
    body: {distance_km: 31}
    status: 200
  - request: DELETE /drivers/${driver}
    status: 204
  - request: GET /drivers/${driver}
  - request: GET /drivers
    query: {limit: "100"}
    status: 200
  - request: GET /trips/${trip}
    status: 200
  - request: GET /activity
    status: 200
  - request: GET /exports/journeys
    status: 200
  - request: POST /trips
    body: {vehicle_id: "${vehicle}", driver_id: "${driver}", destination: Bradford}
    status: 4XX
  - request: DELETE /drivers/${driver}
