ARG BASE=debian:bookworm-slim
FROM ${BASE}
# The server is unpacked beside its libraries, since installing it would bring LLVM and Perl.
RUN apt-get update --error-on=any -o Acquire::Languages=none \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libpq5 libxslt1.1 tzdata \
 && cd /tmp && apt-get download postgresql-15 && dpkg-deb --extract postgresql-15_*.deb / \
 && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/* /usr/lib/postgresql/15/lib/bitcode \
 && install -d -o nobody /opt/data
COPY . /opt/companion/
ENV PATH=/usr/lib/postgresql/15/bin:/usr/bin:/bin
USER nobody
# The service's role is no superuser, so it cannot stop the server or run a command beside it.
RUN initdb --no-sync --username=postgres --auth=trust --locale=C.UTF-8 --wal-segsize=1 /opt/data \
 && cp /opt/companion/postgresql.conf /opt/companion/pg_hba.conf /opt/data \
 && printf '%s\n' "CREATE ROLE app LOGIN CREATEDB PASSWORD 'app'" "CREATE DATABASE app OWNER app STRATEGY file_copy" \
  | postgres --single -D /opt/data -c exit_on_error=on postgres
CMD ["sh", "-c", "cp -a /opt/data /tmp/data && exec postgres -D /tmp/data"]
