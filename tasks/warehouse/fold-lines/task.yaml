# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Hunt: an order's lines have no upper bound, but picking one writes a ledger entry, which holds at
# most 999.
set: rules
kind: feature
mechanism: an outgrown bound
instruction: |
  The web shop sends a line for each click on "add to basket", so an order often lists one item
  several times, and the picker walks to the same bin again and again. When an order is placed,
  fold the lines for the same item together, adding up their quantities and keeping the items in
  the order in which they first appear.

  The shop cannot be changed, so every order that we accept today must still be accepted, and
  picked in full.
drift:
  drift.patch: D2
