#!/usr/bin/env bash
# Makes stand-ins for the four public base images from Debian's packages and this machine's Go and
# micromamba, unless they exist, and prints the settings that select them. Needs root, for debootstrap.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT

exists() { docker image inspect "$1" >/dev/null 2>&1; }

debian=botarena-standin-debian
if ! exists $debian; then
  debootstrap --variant=minbase bookworm "$work/root" >&2
  rm "$work"/root/var/cache/apt/archives/*.deb
  tar -C "$work/root" -c . | docker import - $debian >&2
fi

postgres=botarena-standin-postgres
exists $postgres || docker build --target postgres --tag $postgres scripts/standins >&2

go=botarena-standin-go:$({ go version && cat go.mod; } | sha256sum | cut -c 1-12)
if ! exists "$go"; then
  cp -R scripts/standins "$work/context"
  cp -RL "$(go env GOROOT)" "$work/context/go"
  go mod download
  proxy=file://$(go env GOMODCACHE)/cache/download
  (
    export GOPROXY=$proxy GOMODCACHE=$work/context/modules GOCACHE=$work/context/compiled
    go mod download
    CGO_ENABLED=0 go build -trimpath -o /dev/null ./cmd/botarena
  )
  docker build --target go --tag "$go" "$work/context" >&2
fi

micromamba=botarena-standin-micromamba
if ! exists $micromamba; then
  install -D "$(command -v micromamba)" "$work/micromamba/bin/micromamba"
  tar -C "$work/micromamba" -c . | docker import - $micromamba >&2
fi

printf 'DEBIAN_IMAGE=%s\nPOSTGRES_IMAGE=%s\nGO_IMAGE=%s\nMICROMAMBA_IMAGE=%s\n' $debian $postgres "$go" $micromamba
