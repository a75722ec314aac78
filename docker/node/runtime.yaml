language: javascript
description: >-
  Node.js 18 (CommonJS) with its built-in modules, global fetch, node:test and Express 4.18.
  Nothing else is installed (there is no npm install and no SQLite), and there is no network.
tests:
  - test/**/*.test.js
protected:
  - test/**
  - "**/*.test.js"
  # What Node loads by name alone, wherever it lies.
  - "**/node_modules/**"
  - "**/package.json"
  - "**/node.config.json"
run: exec node "$RUNTIME/run_tests.js" "$@"
