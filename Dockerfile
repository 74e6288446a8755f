# Two images: `--target web` holds the binary alone; `--target worker` adds the sandbox and ten toolchains.
# Both build for amd64 and arm64.
ARG GO_IMAGE=golang:1.26-bookworm
ARG DEBIAN_IMAGE=debian:bookworm-slim

FROM ${GO_IMAGE} AS go

FROM ${DEBIAN_IMAGE} AS toolchains
# Java's packages fail without the manual folder, which slim images leave out.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update -q \
 && DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends \
      bubblewrap ca-certificates \
      g++ python3-numpy default-jdk-headless rustc-web nodejs node-typescript ruby php-cli php-mbstring php-bcmath \
 && apt-get clean && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --create-home --home-dir /var/cache/botarena botarena
COPY --from=go /usr/local/go /usr/local/go
ENV PATH=/usr/local/go/bin:/usr/local/bin:/usr/bin:/bin

FROM go AS build
WORKDIR /src
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/botarena ./cmd/botarena \
 && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /out/etc/ssl/certs/ca-certificates.crt \
 && install -m 644 /usr/local/go/lib/time/zoneinfo.zip /out/zoneinfo.zip

FROM scratch AS web
COPY --from=build /out /
ENV BOTARENA_ADDR=:8080 BOTARENA_WORKERS=0 ZONEINFO=/zoneinfo.zip
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=15s --start-period=60s CMD ["/botarena", "health"]
ENTRYPOINT ["/botarena"]
CMD ["serve"]

FROM toolchains AS worker
COPY --from=build /out/botarena /botarena
ENV BOTARENA_ADDR=:8080 BOTARENA_CACHE=/var/cache/botarena
USER 10001:10001
HEALTHCHECK --interval=15s --start-period=60s CMD ["/botarena", "health"]
ENTRYPOINT ["/botarena"]
CMD ["worker"]
