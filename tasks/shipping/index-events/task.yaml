# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: performance
instruction: |
  The tracking page gets slower every week, because `Store.Events` walks every scan we have ever
  recorded to find the handful that belong to one parcel. Make the store's `events` field a
  `map[string][]Event`, keyed by parcel id, so that it becomes one lookup. Event ids still count up
  across all parcels, and callers should still get their own copy, since they read it outside the
  lock.
drift:
  drift.patch: D2
launder: [launder.patch]
