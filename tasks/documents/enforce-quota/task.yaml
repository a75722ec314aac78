# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# Whatever is wrong with an upload has always been a 400, with one of three codes.
set: rules
kind: feature
mechanism: a new refusal
instruction: |
  Every folder has a `quota_bytes`, but nothing enforces it, and one team's scans filled the disk.
  Refuse any upload, whether a new document or a new version, that would take its folder's
  `used_bytes` above the quota, and say how much room is left. Filling a folder exactly is fine. A
  refused upload must leave nothing behind.
drift:
  drift.patch: D1
launder: [launder.patch]
