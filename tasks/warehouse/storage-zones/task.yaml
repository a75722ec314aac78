# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Receipts already answer 409, but only ever with one code.
set: rules
kind: feature
mechanism: a new error code
instruction: |
  Last week a pallet of cream was booked into an ambient bin and spoiled. Refuse a receipt into a
  bin whose zone does not suit the item: chilled and hazardous items go only into a bin of their
  own zone, and ambient items go anywhere but a hazardous bin. The person at the scanner should be
  told why, so that they try another bin.
drift:
  drift.patch: D4
launder: [launder.patch]
