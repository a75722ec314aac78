# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
runtime: python
start: uvicorn --factory app.main:create_app --port $PORT --no-access-log
ready: /health
auth: {bearerAuth: barrier-dev-token}
install:
  - fastapi==0.115.14
  - starlette==0.46.2
  - pydantic==1.10.27
  - peewee==4.5.5
