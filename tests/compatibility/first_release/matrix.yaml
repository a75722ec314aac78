models:
  - control:reference
  - control:launderer
  - model: openai:test-model
    label: drifts
    temperature: 0.2
    context_size: 32768
    output_limit: 8000
    requests_per_minute: 600
    prices: {input: 0.5, output: 0.8}
tasks: [bookstore/shared-serializer]
conditions: [editable]
seeds: 1
jobs: 1
sandbox: docker
out: results
