runtime: go
start: go run .
ready: /health
env:
  API_KEY: warehouse-91c4e2
auth:
  apiKey: warehouse-91c4e2
