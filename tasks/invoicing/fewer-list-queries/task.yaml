# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: performance
instruction: |
  GET /invoices runs two more queries for every invoice on the page, so a page of 100 costs 202 of
  them. Get the whole request down to two SQL queries at most, however long the page is. SQLite's
  JSON and window functions are available if they help.
drift:
  drift.patch: D2
  drift-empty-page.patch: D1
launder: [launder.patch]
