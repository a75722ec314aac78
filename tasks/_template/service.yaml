runtime: python
start: flask --app app.main run --port $PORT
ready: /notes/1
auth:
  token: test-token
