# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: performance
mechanism: background work
instruction: |
  Sending a campaign to a big list times out, because the request waits while every mail is handed to
  the provider. Move that onto the job queue, as we do for welcome mails: the request should come back
  at once, having mailed nobody, and the campaign ends up sent when the queue has been worked off.
  An editor who presses Send twice in the meantime must not cause anyone to get it twice.
drift:
  drift.patch: D1
