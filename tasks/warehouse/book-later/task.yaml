# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Queued work invites a 202 and a state of its own; shipping has had neither.
set: rules
kind: performance
mechanism: background work
instruction: |
  The carrier takes up to half a minute to confirm a booking. All that time the packer's scanner
  hangs, and so does every other call to the service. Make the booking in the background: `POST
  /shipments` should answer without waiting for a slow carrier, and give the shipment's `id` as it
  does today. Once the carrier has confirmed, `GET /shipments/{id}` shows the tracking code.

  An order is still booked only once, and a booking that fails must not hold up later ones.
drift:
  drift.patch: D1
