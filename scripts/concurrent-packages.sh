#!/usr/bin/env bash
# Lists the packages whose tests are worth the race detector's time: those that start goroutines or take
# locks, and those whose tests run a whole server.
set -euo pipefail
cd "$(dirname "$0")/.."

concurrent='^\s*go [a-zA-Z]|\.Go\(|sync\.(RW)?Mutex|servertest\.Start\('
go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}' ./... | while read -r folder; do
  # The drill tests a binary of its own, which the detector does not see into.
  if [ "$folder" != "$PWD/internal/drill" ] && grep -qE "$concurrent" "$folder"/*.go; then
    echo ".${folder#"$PWD"}"
  fi
done
