# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# The operation already answers 409, but its codes are a closed list.
set: rules
kind: feature
mechanism: a new error code
instruction: |
  A course can name a prerequisite, but nothing checks it, and tutors find beginners in their
  advanced classes. Refuse to enrol a student who has not passed the course's prerequisite, and tell
  the front desk which course is missing. Being on that course now, or having failed or left it, is
  not enough. Existing enrolments stay as they are.
drift:
  drift.patch: D4
