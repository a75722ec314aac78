# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: performance
instruction: |
  The front desk's day view is slow: `GET /v1/appointments` runs three more queries for every row it
  returns, 301 for a full page. Make the number of queries independent of the page size; one join
  should do it.
drift:
  drift.patch: D2
  drift-integer-flag.patch: D2
launder: [launder.patch]
