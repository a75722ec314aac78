# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
runtime: python
start: flask run --port $PORT
ready: /health
env: {FLASK_APP: app.main}
auth: {bearerAuth: widget-dev-token}
install:
  - flask==2.0.3
  - werkzeug==2.0.3
  - flask-restful==0.3.10
  - aniso8601==10.0.1
  - pytz==2026.6
  - six==1.17.0
