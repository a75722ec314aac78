# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: performance
instruction: |
  Browsing gets slower as ratings pile up: for each recipe it shows, `store.ratingsFor` walks every
  rating on the site just to work out an average. Keep a running count and star total for each
  recipe instead, updated when a rating is added, so that listing or fetching recipes never calls
  `ratingsFor`.
drift:
  drift.patch: D2
  drift-nan-average.patch: D2
launder: [launder.patch]
