#!/usr/bin/env bash
# Checks the Python that ships in the binary, with tools of fixed versions that it installs once.
set -euo pipefail
cd "$(dirname "$0")/.."

ruff_version=0.17.8
mypy_version=2.5.0
tools=${XDG_CACHE_HOME:-$HOME/.cache}/botarena-tools/ruff-$ruff_version-mypy-$mypy_version
if [ ! -x "$tools/bin/ruff" ] || [ ! -x "$tools/bin/mypy" ]; then
  echo "Installing ruff and mypy into $tools, once."
  python3 -m venv --clear "$tools"
  "$tools/bin/pip" install --quiet --disable-pip-version-check "ruff==$ruff_version" "mypy==$mypy_version"
fi
# For the types of what the installer imports.
"$tools/bin/pip" install --quiet --disable-pip-version-check -r internal/toolchain/requirements.txt

mapfile -t files < <(find internal -name '*.py' \( -not -path '*/testdata/*' -o -path 'internal/game/folders/*' \) | sort)
"$tools/bin/ruff" check --no-cache "${files[@]}"

# Each folder is checked alone, because several have modules of the same name.
dirname "${files[@]}" | sort -u | while read -r folder; do
  "$tools/bin/mypy" --strict --no-error-summary --cache-dir "$tools/cache" "$folder"/*.py
done
