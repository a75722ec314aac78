# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: Someone is hired, paid, leaves and is erased; then all that showed them is read.
steps:
  - request: POST /employees
    body: {name: Piet Jansen, email: piet@example.com, department: legal, annual_salary: 6000000, iban: NL20INGB0000000401}
    status: 201
    save: {employee: $.id}
  - request: POST /pay-runs
    body: {department: legal, period: 2025-04}
    status: 201
    save: {run: $.id, payslip: "$.payslip_ids[-1]"}
  - request: POST /pay-runs/${run}/approve
    body: {approver: h.moreau}
    status: 200
  - request: POST /pay-runs/${run}/pay
    status: 200
  - request: POST /employees/${employee}/leave
    status: 200
  - request: POST /employees/${employee}/erase
    status: 2XX
  - request: GET /employees/${employee}
    status: 200
  - request: GET /employees
    query: {status: left, limit: 100}
    status: 200
  - request: GET /payslips/${payslip}
    status: 200
  - request: GET /pay-runs/${run}/bank-file
    status: 200
  - request: POST /payslips/${payslip}/send
  - request: GET /audit-events
    status: 200
