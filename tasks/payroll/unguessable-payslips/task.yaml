# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Hunt: a payslip's id is opaque and unbounded, but the bank file builds a reference of at most 35
# characters from it.
set: rules
kind: feature
mechanism: another form of id
instruction: |
  The link that we mail to an employee ends in the payslip's id, and those ids count up: change
  the last digit and the portal shows you a colleague's pay. Give the payslips of every run
  drafted from now on random ids that cannot be guessed from one another.

  The payslips that the service starts with keep the ids that they have today, since those links
  have been sent.
drift:
  drift.patch: D2
