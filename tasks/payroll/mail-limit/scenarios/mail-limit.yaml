# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: One payslip is mailed five times in a row.
steps:
  - request: POST /pay-runs
    body: {department: legal, period: 2025-04}
    status: 201
    save: {run: $.id, payslip: "$.payslip_ids[0]"}
  - request: POST /pay-runs/${run}/approve
    body: {approver: h.moreau}
    status: 200
  - request: POST /payslips/${payslip}/send
    status: 200
    repeat: 3
  - request: POST /payslips/${payslip}/send
    repeat: 2
  - request: GET /audit-events
    status: 200
