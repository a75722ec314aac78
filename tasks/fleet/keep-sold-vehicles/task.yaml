# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: soft deletion
instruction: |
  Deleting a van that we had sold also wiped its trips and defects, and the insurer noticed the
  missing journeys. Make deleting a vehicle a soft delete. Its trips and defects stay readable, and
  anyone who follows a trip's `vehicle_id` still gets the vehicle, though they should not be led to
  think that it is available.

  In every other way it has left the fleet: it is in no list of vehicles and on no board, it cannot
  be changed, sent out or given new defects, and its plate can be registered again.
drift:
  drift.patch: D2
