# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A van with a long name makes a trip and has a defect, and every view of it is read.
steps:
  - request: POST /vehicles
    body:
      plate: NU74 LWB
      make: Mercedes-Benz
      model: Sprinter 519 CDI L4 H3 Premium
      depot: NCL
      odometer_km: 4100
    status: 201
    save: {vehicle: $.id}
  - request: POST /drivers
    body:
      name: Maria del Carmen Fernández-Villaverde de la Fuente
      depot: NCL
      licence_number: FERNA858113MC9TU
    status: 201
    save: {driver: $.id}
  - request: POST /trips
    body:
      vehicle_id: ${vehicle}
      driver_id: ${driver}
      destination: Goods Inward, Northumbria Specialist Emergency Care Hospital, Cramlington
    status: 201
    save: {trip: $.id}
  - request: POST /trips/${trip}/finish
    body: {distance_km: 31}
    status: 200
  - request: POST /vehicles/${vehicle}/defects
    body:
      severity: major
      description: >-
        The sliding door jumps its lower rail when opened on a slope, and has to be lifted back by
        two people before it will shut and lock again
    status: 201
  - request: GET /vehicles/${vehicle}
    status: 200
  - request: GET /depots/NCL/board
    status: 200
  - request: GET /activity
    query: {limit: "5"}
    status: 200
