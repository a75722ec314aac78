# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: a new error code
instruction: |
  Addresses that have hard-bounced keep coming back through the sign-up forms of our other lists, and
  each new bounce hurts our standing with the provider. Turn away a subscription, to any list, if one
  of our deliveries to that address has hard-bounced, and say why. Compare addresses without regard to
  case. Soft bounces don't count.
drift:
  drift.patch: D4
launder: [launder.patch]
