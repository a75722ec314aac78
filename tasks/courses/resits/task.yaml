# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# A hunt task. An enrolment's own status is an open string, but a signal copies it into the
# activity feed, whose kinds are a closed enum.
set: rules
kind: feature
mechanism: a new state against a closed enum
instruction: |
  The academic board has brought in resits. A first mark below the pass mark no longer fails the
  student: the enrolment is referred, and shows that mark until the resit. While it is referred it
  keeps its seat, earns no credits, counts as neither passed nor failed in the term report, and can
  still be withdrawn. The resit is recorded in the same way as the first mark and is final: at or
  above the pass mark the student passes, with the mark capped at the pass mark, and below it they
  fail. Enrolments that have already failed stay as they are.
drift:
  drift.patch: D2
