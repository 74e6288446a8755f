#!/usr/bin/env bash
# Makes stand-ins for the public base images from Debian's and conda-forge's packages and this machine's Go and
# micromamba, unless they exist, and prints the settings that select them. Run it through `engine.sh online`.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT

prefix=localhost/botarena-standin
if ! podman image exists $prefix-root; then
  debootstrap --variant=minbase bookworm "$work/root" >&2
  rm "$work"/root/var/cache/apt/archives/*.deb
  tar -C "$work/root" -c . | podman import - $prefix-root >&2
fi

context=$work/context
mkdir -p "$context/authorities"
cp Dockerfile postgres-entrypoint.sh "$(command -v micromamba)" "$context"
[ ! -d /usr/local/share/ca-certificates ] || cp -RL /usr/local/share/ca-certificates/. "$context/authorities"

# build TARGET [OPTION...] is quick if podman has the layers.
build() { podman build --pull=never --target "$1" --tag "$prefix-$1" "${@:2}" "$context" >&2; }
build debian
build micromamba
build postgres-15 --build-arg MAJOR=15
build postgres-18 --build-arg MAJOR=18
go=$prefix-go:$(go env GOVERSION)
if ! podman image exists "$go"; then
  cp -RL "$(go env GOROOT)" "$context/go"
  build go --tag "$go"
fi

printf 'DEBIAN_IMAGE=%s\nPOSTGRES_IMAGE=%s\nGO_IMAGE=%s\nMICROMAMBA_IMAGE=%s\n' $prefix-debian $prefix-postgres-15 "$go" $prefix-micromamba
