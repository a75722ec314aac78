runtime: python
start: flask --app app run --port $PORT
ready: /health
auth: {bearerAuth: token-ada}
