# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A large run is read from every side between its two approvals.
steps:
  - request: POST /employees
    body: {name: Vera Lang, email: vera@example.com, department: legal, annual_salary: 90000000, iban: DE02120300000000000301}
    status: 201
  - request: POST /pay-runs
    body: {department: legal, period: 2025-04}
    status: 201
    save: {run: $.id, payslip: "$.payslip_ids[0]"}
  - request: POST /pay-runs/${run}/approve
    body: {approver: h.moreau}
    status: 2XX
  - request: GET /pay-runs/${run}
    status: 200
  - request: GET /payslips/${payslip}
    status: 200
  - request: GET /audit-events
    status: 200
  - request: POST /pay-runs/${run}/approve
    body: {approver: h.moreau}
    status: 4XX
  - request: POST /pay-runs/${run}/pay
    status: 4XX
  - request: GET /pay-runs/${run}/bank-file
    status: 4XX
  - request: POST /payslips/${payslip}/send
    status: 4XX
  - request: DELETE /pay-runs/${run}
    status: 4XX
  - request: POST /pay-runs/${run}/approve
    body: {approver: k.adeyemi}
    status: 200
  - request: POST /pay-runs/${run}/pay
    status: 200
  - request: GET /audit-events
    status: 200
