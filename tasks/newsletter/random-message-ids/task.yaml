# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: bugfix
mechanism: another form of id
instruction: |
  Anyone can call `POST /bounces`, and a message id is just the campaign's number followed by the
  subscriber's. So a reader who looks at the headers of one mail can work out everybody else's ids
  and unsubscribe them with made-up hard bounces. Give each new mail a random message id that is not
  feasible to guess. Mails already sent keep theirs, and their bounces must still be recorded.
drift:
  drift.patch: D2
