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
run: exec run-tests "$@"
build_cache: .cache/go-build
env:
  CGO_ENABLED: "0"
  GOTOOLCHAIN: local
  GOPROXY: "off"
  GOFLAGS: -buildvcs=false -ldflags=-w
  GOMAXPROCS: "2" # threads count against the limit on processes
local:
  setup: >-
    go list -f '{{context.ReleaseTags}}' runtime | grep -q go1.22 &&
    export CGO_ENABLED=0 GOCACHE="$PREFIX/cache" &&
    go build testing/internal/testdeps net/http/httptest log/slog &&
    go build -o "$PREFIX/bin/run-tests" "$RUNTIME/run_tests.go"
  needs: Go 1.22 or later on the PATH
  env:
    GOCACHE: $PREFIX/cache
