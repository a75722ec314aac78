ARG BASE=debian:bookworm-slim
FROM ${BASE}
RUN apt-get update --error-on=any -o Acquire::Languages=none \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends redis-server \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
# Nothing is saved, and a client cannot stop the server.
CMD ["redis-server", "--bind", "127.0.0.1", "--dir", "/tmp", "--save", "", "--maxmemory", "256mb", \
     "--rename-command", "SHUTDOWN", ""]
