# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: rules
kind: feature
mechanism: a rate limit
instruction: |
  Someone is trying out stolen cards by making dozens of tiny top-ups to one wallet. Rate-limit
  top-ups: a wallet takes at most five in any hour, by whatever method, and the caller of a sixth is
  told to try again later. Only top-ups that went through count. We run several processes, so count
  them from the `entries` table and not in memory.
drift:
  drift.patch: D1
