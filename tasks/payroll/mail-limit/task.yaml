# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# A 429 is the natural answer, and sending has never given one.
set: rules
kind: feature
mechanism: a rate limit
instruction: |
  A retry loop in the HR portal mailed one employee the same payslip four hundred times last
  night. Limit it: no payslip is mailed more than three times in any 60 minutes, by the service's
  clock. A request over the limit sends nothing and does not count towards the limit. Other
  payslips are not affected.
drift:
  drift.patch: D1
