runtime: python
start: uvicorn app.main:app --port $PORT
ready: /health
auth:
  staffToken: manager-5c1e
