#!/usr/bin/env bash
# Writes a release archive for each platform, and their checksums, to dist/.
#   scripts/dist.sh VERSION OS/ARCH...
set -euo pipefail
cd "$(dirname "$0")/.."
version=$1
shift

scripts/editor.sh
rm -rf dist
for platform; do
  os=${platform%/*} arch=${platform#*/}
  name=botarena-$version-$os-$arch
  mkdir -p "dist/$name"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
    go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/botarena
  cp -R LICENSE README*.md docs "dist/$name/"
  tar -C dist -czf "dist/$name.tar.gz" "$name"
  rm -r "dist/${name:?}"
  echo "dist/$name.tar.gz"
done
cd dist
sha256sum -- *.tar.gz >SHA256SUMS
