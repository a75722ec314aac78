# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# The activity feed also uses the label, in a field whose length is bounded.
set: rules
kind: feature
mechanism: an outgrown bound
instruction: |
  Three things from the support inbox, all about our mails:

  - People turn up at the wrong building. Add the venue's name to the show's label, so that every
    subject names the show like this: "The Winter's Tale, 2031-03-14, The Corn Exchange".
  - The body of the ticket mail should give the venue's address.
  - The body of the refund mail should say how much is coming back, written like "EUR 48.00".
drift:
  drift.patch: D2
