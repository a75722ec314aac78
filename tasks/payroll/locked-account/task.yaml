# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# A 409 is the natural answer, and a change of details has never given one.
set: rules
kind: feature
mechanism: a new refusal
instruction: |
  The bank file takes each employee's IBAN as it is when the file is fetched, so someone could
  redirect a salary after the run was signed off. Refuse to change the IBAN of an employee who has
  a payslip in a run that is approved but not yet paid. A refused request changes nothing. Their
  other details stay editable, also when the request repeats the IBAN that they already have.
drift:
  drift.patch: D1
launder: [launder.patch]
