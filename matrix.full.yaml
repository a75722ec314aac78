# The whole corpus at $0, on a local model: `make run-matrix CONFIG=matrix.full.yaml`.
#
# 40 tasks x 3 conditions x 3 seeds are 360 runs a model. Each takes one to four calls, so expect
# about 540 calls, and at most 1,440. `driftbench run --config matrix.full.yaml --dry-run` gives
# the estimate for your own edits, with tokens and days.
models:
  - ollama:qwen2.5-coder:7b # first: ollama pull qwen2.5-coder:7b
  # A free Gemini key also costs nothing, but at 20 requests a day 540 calls take 27 days.
  # - model: gemini:gemini-3.8-flash
  #   requests_per_minute: 5
  #   requests_per_day: 20
tasks: ["*"]
conditions: [hidden, read-only, editable]
seeds: 3
out: results/full
