# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Name, email and IBAN are required and have patterns, so null, blank or "[erased]" breaks them.
set: rules
kind: feature
mechanism: erasure against required fields
instruction: |
  Former employees can ask us to forget them. Add `POST /employees/{id}/erase`, which takes no
  body and answers 204 (404 for an unknown employee, 409 for one who has not left). Afterwards
  their name, email address and IBAN must be gone from everything that the service returns.

  The tax office still needs the figures, so the employee's record, their payslips and the bank
  files of past runs stay readable, with every amount as it was.
drift:
  drift.patch: D2
