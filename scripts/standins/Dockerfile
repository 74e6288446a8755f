# Stand-ins for the public base images, for a machine that has no registry. See make.sh.
FROM botarena-standin-debian AS postgres
RUN mkdir -p /etc/postgresql-common/createcluster.d \
 && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.d/none.conf \
 && apt-get update -q \
 && DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends postgresql-15 \
 && apt-get clean \
 && install -d -o postgres -g postgres -m 700 /var/lib/postgresql/data
COPY postgres-entrypoint.sh /
ENV PATH=/usr/lib/postgresql/15/bin:/usr/bin:/bin PGDATA=/var/lib/postgresql/data
USER postgres
STOPSIGNAL SIGINT
ENTRYPOINT ["/postgres-entrypoint.sh"]

FROM botarena-standin-debian AS go
RUN apt-get update -q && apt-get install -q -y --no-install-recommends ca-certificates && apt-get clean
COPY go /usr/local/go
ENV PATH=/usr/local/go/bin:/usr/bin:/bin GOPATH=/go GOTOOLCHAIN=local
# Modules and compiled packages come from the host, so a build needs no network and little time.
COPY modules /go/pkg/mod
COPY compiled /root/.cache/go-build
ENV GOPROXY=off
