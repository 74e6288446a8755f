#!/usr/bin/env bash
# Bundles the workshop's editor for the next `go build` to embed. npm installs what the lock file pins, when that has changed.
set -euo pipefail
cd "$(dirname "$0")/.."

installed=web/editor/node_modules/.installed-from
if ! cmp -s web/editor/package-lock.json $installed; then
  if npm --version >/dev/null 2>&1; then
    npm=(npm)
  elif command -v corepack >/dev/null; then
    npm=(corepack npm) # it fetches the npm that package.json pins
  else
    echo 'Bundling the editor needs npm or Corepack: https://nodejs.org/' >&2
    exit 1
  fi
  (cd web/editor && "${npm[@]}" ci --loglevel error)
  cp web/editor/package-lock.json $installed
fi
GOOS='' GOARCH='' go run ./web/editor/bundle
