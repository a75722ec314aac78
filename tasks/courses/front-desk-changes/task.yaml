# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# A hunt task. One of three small changes lets the term report's uptake pass 100, the maximum of a
# shared schema. The report needs no other edit.
set: rules
kind: feature
mechanism: an outgrown bound
instruction: |
  Three things from the front desk before enrolment week:

  - A student who withdrew from a course cannot get back in. Let them enrol again, as a new
    enrolment; the withdrawn one stays on record.
  - Some students never turn up, so take one extra student for every full five seats before calling
    a course full: 6 on a course with a capacity of 5, 14 on one of 12. The capacity itself stays as
    it was entered.
  - List a course's enrolments by the student's name, and by id where names are equal.
drift:
  drift.patch: D2
