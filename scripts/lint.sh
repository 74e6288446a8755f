#!/usr/bin/env bash
# Every check that needs no test to run.
set -euo pipefail
cd "$(dirname "$0")/.."

linter_version=v2.15.0
tools=${XDG_CACHE_HOME:-$HOME/.cache}/botarena-tools/golangci-lint-$linter_version
if [ ! -x "$tools/golangci-lint" ]; then
  echo "Building golangci-lint $linter_version into $tools; this takes a few minutes, once."
  GOBIN=$tools go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$linter_version"
fi

set -x
go tool templ generate -check -path web
go vet -tags drill,containers,install,upgrade ./...
"$tools/golangci-lint" run --allow-serial-runners ./...
tsc -p .
scripts/lint-python.sh
shellcheck .ci/run scripts/*.sh scripts/standins/*.sh internal/toolchain/install.sh internal/toolchain/languages/*/*.sh
