# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# An order's own status is open to new values. The settlement copies it into a closed enum.
set: rules
kind: feature
mechanism: a new state against a closed enum
instruction: |
  Cancelling a show refunds all its orders on the spot, and last month that overdrew the card
  account. Finance wants to release those refunds themselves, one at a time.

  So when a show is cancelled, its paid orders should go into a waiting state: their tickets are void
  at once and the buyer gets the cancellation mail, but no money moves and no refund mail goes out.
  An order that is waiting cannot have its tickets resent. `POST /orders/:id/refund` then refunds it
  like any other order, once. Until then its money still counts as taken.
drift:
  drift.patch: D2
