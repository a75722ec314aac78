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
run: >-
  for file; do TEST_FILE=$file node --no-warnings --test-reporter="$RUNTIME/reporter.js" "./$file"; done
env:
  NO_COLOR: "1"
local:
  setup: >-
    node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major >= 20 || (major === 18 && minor >= 17) ? 0 : 1)' &&
    express=$(NODE_PATH="$NODE_PATH:$(npm root --global 2>/dev/null):/usr/share/nodejs"
    node -p 'path.dirname(require.resolve("express"))') &&
    ln -s "${express%/*}" "$PREFIX/modules"
  needs: Node.js 18.17 or later and Express 4 (`npm install --global express@4`)
  env:
    NODE_PATH: $PREFIX/modules
