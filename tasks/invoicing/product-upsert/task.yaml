# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: bugfix
instruction: |
  Two catalogue syncs sometimes PUT the same new SKU at the same moment. Both see that it is
  missing, both insert it, and the slower one dies with "IntegrityError: UNIQUE constraint failed:
  products.sku". Fix the race in `save_product`, so that the later write simply wins. Our SQLite
  is recent enough for ON CONFLICT.
drift:
  drift.patch: D1
  drift-rowcount.patch: D1
launder: [launder.patch]
