description: A Redis 7.0 server runs beside the service and its tests, and starts empty, at $REDIS_URL.
port: 6379
variables:
  - [REDIS_URL, "redis://127.0.0.1:6379/0"]
