ARG BASE=debian:bookworm-slim
FROM ${BASE}
RUN apt-get update --error-on=any -o Acquire::Languages=none \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends nodejs node-express \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
ENV NODE_PATH=/usr/share/nodejs
COPY . /opt/runtime/
