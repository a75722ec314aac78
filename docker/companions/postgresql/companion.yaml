description: >-
  A PostgreSQL 15 server runs beside the service and its tests, with a database that starts empty,
  at $DATABASE_URL.
port: 5432
# It listens a moment before it accepts a client.
ready: grep -q ^ready /tmp/data/postmaster.pid
variables:
  - [DATABASE_URL, "postgresql://app:app@127.0.0.1:5432/app"]
  - [PGDATABASE, app]
  - [PGHOST, 127.0.0.1]
  - [PGPASSWORD, app]
  - [PGPORT, "5432"]
  - [PGUSER, app]
