# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
runtime: python
install: ["psycopg[binary]==3.3.11"]
companions: [postgresql]
start: flask --app app run --port $PORT
auth: {bearerAuth: operator-dev-token}
roles:
  support: {bearerAuth: support-dev-token}
