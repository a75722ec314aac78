ARG BASE=debian:bookworm-slim
FROM ${BASE}
# The same words as in the sidecar's Dockerfile, so that the engine builds this layer once.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update --error-on=any -o Acquire::Languages=none \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends openjdk-17-jre-headless \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
RUN apt-get update --error-on=any -o Acquire::Languages=none \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends junit4 libjackson2-databind-java \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
COPY . /opt/runtime/
RUN PREFIX=/usr/local RUNTIME=/opt/runtime sh /opt/runtime/setup.sh
