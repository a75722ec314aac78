runtime: python
start: uvicorn app.main:app --port $PORT
ready: /books
env:
  STAFF_TOKEN: back-office-7f3a
auth:
  staffToken: back-office-7f3a
