# Two images: `--target web` holds the binary alone; `--target worker` adds the sandbox and twelve languages.
# Both build for amd64 and arm64.
ARG GO_IMAGE=golang:1.26-bookworm
ARG DEBIAN_IMAGE=debian:bookworm-slim
ARG MICROMAMBA_IMAGE=mambaorg/micromamba:2

FROM ${GO_IMAGE} AS go
FROM ${MICROMAMBA_IMAGE} AS micromamba

FROM ${DEBIAN_IMAGE} AS packages
# Java's packages fail without the manual folder, which slim images leave out.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update -q \
 && DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends \
      bubblewrap ca-certificates \
      g++ python3-numpy python3-scipy python3-pandas default-jdk-headless maven rustc-web \
      nodejs node-typescript ruby php-cli php-mbstring php-bcmath \
 && apt-get clean && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --create-home --home-dir /var/cache/botarena botarena
COPY --from=go /usr/local/go /usr/local/go
ENV PATH=/usr/local/go/bin:/usr/local/bin:/usr/bin:/bin

# What `botarena install` would fetch. Its scripts are run directly, so that a change to the Go code
# does not repeat the downloads, and in a stage of their own, so that cargo stays out of the image.
FROM packages AS fetched
RUN apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends cargo-web
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY internal/toolchain/install.sh /install.sh
COPY internal/toolchain/languages/dotnet-base/install.sh /dotnet/
RUN sh /install.sh /dotnet /usr/local/lib/botarena/dotnet
COPY internal/toolchain/languages/jvm-base/jvm-install.sh internal/toolchain/languages/kotlin/install.sh /kotlin/
RUN sh /install.sh /kotlin /usr/local/lib/botarena/kotlin
COPY internal/toolchain/languages/rust/install.sh internal/toolchain/languages/rust/crates.toml /rust/
RUN sh /install.sh /rust /usr/local/lib/botarena/rust

FROM packages AS toolchains
COPY --from=fetched /usr/local/lib/botarena /usr/local/lib/botarena

# The editor's packages have a stage of their own, so that npm stays out of the images and a change to the Go code
# does not repeat the download.
FROM ${GO_IMAGE} AS editor
RUN apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends npm
WORKDIR /editor
COPY web/editor/.npmrc web/editor/package.json web/editor/package-lock.json ./
RUN npm ci

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY . .
COPY --from=editor /editor/node_modules web/editor/node_modules
ARG VERSION=dev
RUN CGO_ENABLED=0 go run -trimpath ./web/editor/bundle \
 && CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/botarena ./cmd/botarena \
 && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /out/etc/ssl/certs/ca-certificates.crt \
 && install -m 644 /usr/local/go/lib/time/zoneinfo.zip /out/zoneinfo.zip \
 && mkdir /empty

FROM scratch AS web
COPY --from=build /out /
# A new volume takes the owner of the folder that it covers.
COPY --from=build --chown=10001:10001 /empty /tmp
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
