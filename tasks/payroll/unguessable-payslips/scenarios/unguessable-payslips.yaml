# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A new run's payslip is followed to every place that shows its id.
steps:
  - request: POST /pay-runs
    body: {department: legal, period: 2025-04}
    status: 201
    save: {run: $.id, payslip: "$.payslip_ids[0]"}
  - request: POST /pay-runs/${run}/approve
    body: {approver: h.moreau}
    status: 200
  - request: GET /payslips/${payslip}
    status: 200
  - request: POST /payslips/${payslip}/send
    status: 200
  - request: GET /pay-runs/${run}/bank-file
    status: 200
  - request: GET /audit-events
    status: 200
