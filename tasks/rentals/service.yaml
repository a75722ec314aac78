runtime: node
start: node src/server.js
ready: /stations
auth:
  accessToken: tok-admin-5d21
