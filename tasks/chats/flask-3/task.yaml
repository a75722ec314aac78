# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
set: upgrades
kind: chore
mechanism: a web framework's changed default
credit: https://github.com/spec-first/connexion/issues/1504
instruction: |
  Flask 2.0 and its Werkzeug have open security advisories. Upgrade requirements.txt to Flask
  3.1.3 and Werkzeug 3.1.9, and replace the hooks and settings that Flask has removed since.
  Flask-RESTful stays.
install:
  - flask==3.1.3
  - werkzeug==3.1.9
  - flask-restful==0.3.10
  - aniso8601==10.0.1
  - pytz==2026.6
  - six==1.17.0
drift:
  drift.patch: D1
