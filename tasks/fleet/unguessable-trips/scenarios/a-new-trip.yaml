# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A new trip is followed by its id, to the insurer's export.
steps:
  - request: POST /vehicles
    body: {plate: YG23 RND, make: Peugeot, model: Boxer, depot: LDS, odometer_km: 52000}
    status: 201
    save: {vehicle: $.id}
  - request: POST /drivers
    body: {name: Gwen Probert, depot: LDS, phone: "+447700900171", licence_number: PROBE757021G99ID}
    status: 201
    save: {driver: $.id}
  - request: POST /trips
    body: {vehicle_id: "${vehicle}", driver_id: "${driver}", destination: Bradford}
    status: 201
    save: {trip: $.id}
  - request: GET /trips/${trip}
    status: 200
  - request: POST /trips/${trip}/finish
    body: {distance_km: 31}
    status: 200
  - request: GET /trips
    status: 200
  - request: GET /exports/journeys
    status: 200
