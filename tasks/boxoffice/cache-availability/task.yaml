# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: performance
mechanism: caching
instruction: |
  Every kiosk polls `GET /shows/:id/availability` all day, nearly always to get the answer it already
  has, and each poll walks all the tickets in `Availability.seats_sold`. Make those polls cheap.

  Cache on our side, so that polling an unchanged show does not call `seats_sold` again. What we answer
  must never be out of date, and `Store.reset!` should leave nothing cached. Give the endpoint proper
  HTTP caching as well: a kiosk may reuse its copy for five seconds (`max-age`) before it checks back.
drift:
  drift.patch: D1
