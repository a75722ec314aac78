# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
runtime: python
start: uvicorn app.main:app --port $PORT
ready: /health
auth:
  staffToken: manager-5c1e
