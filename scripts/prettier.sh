#!/usr/bin/env bash
# Formats the site's styles and scripts, and the games' viewers.
#   scripts/prettier.sh --write | --check
set -euo pipefail
cd "$(dirname "$0")/.."

version=3.10.3
tools=${XDG_CACHE_HOME:-$HOME/.cache}/botarena-tools/prettier-$version
prettier=$tools/node_modules/.bin/prettier
if [ ! -x "$prettier" ]; then
  echo "Installing Prettier $version into $tools, once."
  npm install --prefix "$tools" --ignore-scripts --no-audit --no-fund --save-exact "prettier@$version"
fi

"$prettier" --log-level warn "${1:?usage: scripts/prettier.sh --write|--check}" \
  'web/**/*.{css,js,d.ts}' 'internal/game/**/{viewer*.{css,js},*.d.ts}' 'internal/sdkgame/frame/*' '!**/testdata/**'
