ARG BASE=debian:bookworm-slim
FROM ${BASE}
RUN apt-get update --error-on=any -o Acquire::Languages=none \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      ruby ruby-sinatra ruby-rack-test ruby-minitest puma \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
COPY . /opt/runtime/
ENV RUBYOPT="--disable-gems -r/opt/runtime/boot.rb"
RUN ln -s /opt/runtime/run-tests /opt/runtime/run-service /usr/local/bin/ \
 && ruby /opt/runtime/precompile.rb
