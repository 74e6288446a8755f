# Stand-ins for the public base images, for a machine that has no registry. See make.sh.
FROM localhost/botarena-standin-root AS debian
# Packages may come through a mirror that only this machine's own certificate authorities vouch for.
COPY authorities /usr/local/share/ca-certificates
ENV NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt
RUN echo force-unsafe-io > /etc/dpkg/dpkg.cfg.d/throw-away \
 && apt-get update -q && apt-get install -q -y --no-install-recommends ca-certificates && apt-get clean

FROM scratch AS micromamba
COPY micromamba /bin/

FROM debian AS go
COPY go /usr/local/go
ENV PATH=/usr/local/go/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin GOPATH=/go GOTOOLCHAIN=local

FROM debian AS postgres
ARG MAJOR
COPY micromamba /usr/local/bin/
RUN useradd --system --uid 999 --home-dir /var/lib/postgresql postgres \
 && install -d -o postgres -g postgres -m 1777 /var/lib/postgresql \
 && CONDA_PKGS_DIRS=/tmp/downloads micromamba create --yes --quiet --prefix /opt/postgresql --override-channels --channel conda-forge "postgresql=$MAJOR" \
 && rm -rf /tmp/downloads
COPY postgres-entrypoint.sh /
ENV PATH=/opt/postgresql/bin:/usr/bin:/bin PG_MAJOR=$MAJOR
STOPSIGNAL SIGINT
ENTRYPOINT ["/postgres-entrypoint.sh"]

# The public images moved their data and their volume in version 18.
FROM postgres AS postgres-15
ENV PGDATA=/var/lib/postgresql/data
VOLUME /var/lib/postgresql/data

FROM postgres AS postgres-18
ENV PGDATA=/var/lib/postgresql/18/docker
VOLUME /var/lib/postgresql
