# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# A delivery may have null in all three fields. The report copies one of them into a field that
# may not.
set: rules
kind: feature
mechanism: erasure against required fields
instruction: |
  Our data protection review found that deleting a subscriber leaves their details behind in the
  deliveries. When a subscriber is deleted, wipe the address and the name from every delivery made to
  that subscriber. The receiving server's text for a bounce often quotes both, so that has to go too,
  and must not be stored if a bounce comes in for them later.

  The deliveries themselves stay, bounced or not: the figures of past campaigns must not move.
drift:
  drift.patch: D2
