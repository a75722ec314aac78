ARG BASE=debian:bookworm-slim
FROM ${BASE}
# Bookworm's own Go 1.19 compiles the pattern "GET /a/{id}" and then answers 404, so Go comes
# from the backports of whichever mirror the base uses.
RUN apt-get update --error-on=any -o Acquire::Languages=none \
 && mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Release: bookworm' | head -n 1) \
 && echo "deb $mirror bookworm-backports main" > /etc/apt/sources.list.d/backports.list \
 && apt-get update --error-on=any -o Acquire::Languages=none \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      -t bookworm-backports golang-go \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
# A build cache has to be writable, and the root is not. The standard library is compiled into
# GOROOT instead, where the go command only reads it.
ENV CGO_ENABLED=0 GODEBUG=installgoroot=all
RUN go install std && go clean -cache
COPY . /opt/runtime/
RUN go build -o /usr/local/bin/run-tests /opt/runtime/run_tests.go && go clean -cache
