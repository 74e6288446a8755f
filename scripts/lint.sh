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

# A condition changes nothing: "if x := f(); x" declares, while "if x = f(); x" hides an assignment.
if git grep -nE '^\s*(\} else )?(if|switch) [][A-Za-z0-9_.*, ]+ [-+|]?= [^{]*; ' -- '*.go' ':!*_templ.go' ':!*/testdata/*'; then
  echo "These conditions hide an assignment. Put it on a line of its own." >&2
  exit 1
fi

set -x
go tool templ generate -check -path web
go vet -tags drill,containers,install,upgrade,vm ./...
"$tools/golangci-lint" run --allow-serial-runners ./...
tsc -p .
scripts/prettier.sh --check
scripts/lint-python.sh
shellcheck .ci/run packaging/debian/p* scripts/*.sh scripts/standins/*.sh internal/toolchain/install.sh internal/toolchain/languages/*/*.sh
