#!/usr/bin/env bash
# Does all that the containers' test needs a network for. It gets Compose 2, makes the stand-ins, and builds the
# Dockerfile's stages on them, so that `make up` then finds every layer. Run it through `engine.sh online`.
set -euo pipefail
cd "$(dirname "$0")/../.."

if ! command -v micromamba >/dev/null; then
  echo "Compose 2 and PostgreSQL 18 come from conda-forge. Install micromamba, then try again." >&2
  exit 1
fi
[ -x "$ENGINE_DIR/compose/bin/docker-compose" ] ||
  micromamba create --yes --quiet --prefix "$ENGINE_DIR/compose" --override-channels --channel conda-forge docker-compose=2

scripts/standins/make.sh >"$ENGINE_DIR/images"
mapfile -t images < <(sed '/^POSTGRES/d; s/^/--build-arg=/' "$ENGINE_DIR/images")

# The host's modules and compiled packages save some minutes.
go mod download
caches=(--volume "$(go env GOMODCACHE):/go/pkg/mod:ro" --volume "$(go env GOCACHE):/root/.cache/go-build")
for target in web worker; do
  podman build --pull=never "${images[@]}" --build-arg=VERSION=test "${caches[@]}" --target $target --tag localhost/botarena-$target .
done
