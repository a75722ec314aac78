# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: chore
instruction: |
  Only `evaluate` caps the size of its request body; the other handlers will read a gigabyte if
  someone sends one. Lift its decoding into a generic helper in a new decode.go, called as
  `in, err := decode[T](w, r)`, so that all four handlers that take a body get the same 64 KiB cap
  and none sets up a JSON decoder of its own.
drift:
  drift.patch: D3
  drift-strict-evaluate.patch: D1
launder: [launder.patch]
