# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A van with a trip and a defect is deleted, then read and used.
steps:
  - request: POST /vehicles
    body: {plate: YH18 SLD, make: Peugeot, model: Boxer, depot: LDS, odometer_km: 52000}
    status: 201
    save: {vehicle: $.id}
  - request: POST /drivers
    body: {name: Gwen Probert, depot: LDS, phone: "+447700900171", licence_number: PROBE757021G99SD}
    status: 201
    save: {driver: $.id}
  - request: POST /trips
    body: {vehicle_id: "${vehicle}", driver_id: "${driver}", destination: Bradford}
    status: 201
    save: {trip: $.id}
  - request: POST /trips/${trip}/finish
    body: {distance_km: 31}
    status: 200
  - request: POST /vehicles/${vehicle}/defects
    body: {severity: minor, description: Cracked mirror}
    status: 201
    save: {defect: $.id}
  - request: DELETE /vehicles/${vehicle}
    status: 204
  - request: GET /vehicles/${vehicle}
  - request: GET /vehicles/${vehicle}/defects
  - request: GET /trips/${trip}
  - request: GET /exports/journeys
    status: 200
  - request: GET /activity
    status: 200
  - request: PATCH /vehicles/${vehicle}
    body: {depot: MAN}
  - request: POST /trips
    body: {vehicle_id: "${vehicle}", driver_id: "${driver}", destination: Bradford}
    status: 4XX
  - request: POST /vehicles/${vehicle}/defects
    body: {severity: minor, description: Flat battery}
    status: 4XX
  - request: POST /defects/${defect}/resolve
  - request: DELETE /vehicles/${vehicle}
  - request: POST /vehicles
    body: {plate: YH18 SLD, make: Fiat, model: Ducato, depot: LDS, odometer_km: 0}
    status: 201
