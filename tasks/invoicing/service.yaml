runtime: python
start: flask --app app run --port $PORT
ready: /health
auth: {apiKey: billing-dev-key}
