runtime: go
start: go run .
ready: /health
env:
  TOKENS: sdk-52be:checkout:reader,dev-07aa:imani:editor,ops-d913:viktor:admin
auth:
  bearerAuth: ops-d913
