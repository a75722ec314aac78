language: go
description: >-
  Go 1.22 or later with its standard library only (net/http patterns such as "GET /a/{id}" work).
  There is no cgo, no other module and no network.
tests:
  - "**/*_test.go"
protected:
  - "**/*_test.go"
  - "**/testdata/**"
  # What decides which code the go command builds.
  - "**/go.mod"
  - "**/go.sum"
  - "**/go.work"
  - "**/go.work.sum"
  - vendor/**
run: exec sh "$RUNTIME/run_tests.sh" "$@"
