#!/usr/bin/env bash
# Writes a release archive for each platform, a Debian package for each of Linux, and their checksums, to dist/ or $DIST.
#   scripts/dist.sh VERSION OS/ARCH...
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."
dist=${DIST:-dist}
version=$1
shift

scripts/editor.sh
rm -rf "$dist"/botarena[-_]*
for platform; do
  os=${platform%/*} arch=${platform#*/}
  name=botarena-$version-$os-$arch
  release=$dist/$name
  mkdir -p "$release"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
    go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$release/" ./cmd/botarena
  cp -R LICENSE ./*.md docs "$release/"
  find "$release/docs" -name '*.go' -delete
  if [ "$os" = linux ]; then
    mkdir "$release/packaging"
    cp packaging/botarena.* "$release/packaging/"
    if command -v dpkg-deb >/dev/null; then
      scripts/deb.sh "$version" "$arch" "$release" "$dist"
    else
      echo "There is no Debian package for $arch, because dpkg-deb is not installed." >&2
    fi
  fi
  tar -C "$dist" -czf "$release.tar.gz" "$name"
  rm -r "$release"
  echo "$release.tar.gz"
done
cd "$dist"
sha256sum -- botarena[-_]* >SHA256SUMS
