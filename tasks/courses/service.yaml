# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
runtime: python
install: [django==5.2.20, djangorestframework==3.18.3]
start: python serve.py $PORT
ready: /health
auth: {bearerAuth: registrar-token}
roles:
  tomas: {bearerAuth: tomas-token}
  mei: {bearerAuth: mei-token}
