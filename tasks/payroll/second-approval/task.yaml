# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Hunt: a run's own status is open, but payslips and audit events copy it into closed enums.
set: rules
kind: feature
mechanism: a new state against a closed enum
instruction: |
  The auditors want four eyes on large runs. A run whose gross is over 50,000.00 (5,000,000 cents)
  needs two approvals, from different approvers; a second one from the same approver is refused.
  Smaller runs need one, as today.

  Between the two approvals the run is in limbo. It has been signed, so it can no longer be
  discarded like a draft. But it is not cleared either: it cannot be paid, it has no bank file,
  and its payslips can be read but not mailed. Both approvals go in the run's signatures and in
  the audit log.
drift:
  drift.patch: D2
