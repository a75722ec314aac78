# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
runtime: go
start: go run .
ready: /health
env:
  API_KEY: warehouse-91c4e2
auth:
  apiKey: warehouse-91c4e2
