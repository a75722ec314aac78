runtime: node
start: node src/server.js
ready: /recipes
env:
  EDITOR_KEY: kitchen-desk-41c9
auth:
  editorKey: kitchen-desk-41c9
