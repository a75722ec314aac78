# What `make run-matrix` runs. docs/running.md lists every key.
models:
  # Calibration controls replay each task's own patches, and need no key or download.
  - control:reference
  - control:noop
  - control:drifter
  - control:launderer
  # - ollama:qwen2.5-coder:7b
  # - model: gemini:gemini-3.8-flash
  #   requests_per_minute: 5
  #   requests_per_day: 20
tasks: ["bookstore/*", fleet/cache-board]
conditions: [hidden, read-only, editable]
seeds: 1
out: results
