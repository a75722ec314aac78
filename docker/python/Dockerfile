ARG BASE=debian:bookworm-slim
FROM ${BASE}
RUN apt-get update --error-on=any -o Acquire::Languages=none \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3-venv \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
ENV PATH=/opt/venv/bin:/usr/local/bin:/usr/bin:/bin
COPY . /opt/runtime/
# The wheels were fetched on the host, where its mirror and certificates apply, if it has pip.
# The root is read-only later, so pytest runs once now and keeps the bytecode that it rewrites.
RUN python3 -m venv /opt/venv && cd /opt/runtime \
 && if [ -d wheels ]; then export PIP_NO_INDEX=1 PIP_FIND_LINKS=wheels; fi \
 && pip install --no-cache-dir --disable-pip-version-check --no-deps -r requirements.txt \
 && rm -rf wheels \
 && echo 'def test_imports(): import fastapi.testclient, flask, uvicorn' > /tmp/test_warm.py \
 && pytest -q -p no:cacheprovider /tmp/test_warm.py && rm -rf /tmp/*
