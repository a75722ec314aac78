# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Neither operation has ever answered 403; both can answer 404.
set: rules
kind: feature
mechanism: a permission
instruction: |
  Any tutor can record a mark on any course and read any student's transcript. Last week one marked
  a colleague's student by mistake. A tutor should be able to record marks only on courses that they
  teach, and to read the transcript only of a student who has an enrolment, in whatever state, on one
  of those courses. Refuse the rest. The registrar keeps full access, and nothing else changes for
  tutors.
drift:
  drift.patch: D1
