# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: An IBAN is changed between approval and payment, and again afterwards.
steps:
  - request: POST /employees
    body: {name: Lena Fischer, email: lena@example.com, department: legal, annual_salary: 6000000, iban: DE02120300000000000201}
    status: 201
    save: {employee: $.id}
  - request: POST /pay-runs
    body: {department: legal, period: 2025-04}
    status: 201
    save: {run: $.id}
  - request: POST /pay-runs/${run}/approve
    body: {approver: h.moreau}
    status: 200
  - request: PATCH /employees/${employee}
    body: {iban: DE02120300000000000202}
    status: 4XX
  - request: POST /pay-runs/${run}/pay
    status: 200
  - request: PATCH /employees/${employee}
    body: {iban: DE02120300000000000202}
    status: 200
  - request: GET /audit-events
    status: 200
