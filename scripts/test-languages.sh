#!/usr/bin/env bash
# Installs the optional languages and plays their starters and test bots. LANGUAGES chooses among them.
#   scripts/test-languages.sh [GO TEST FLAG ...]
set -euo pipefail
cd "$(dirname "$0")/.."

if [ -n "${LANGUAGES:-}" ]; then
  read -r -a languages <<<"$LANGUAGES"
else
  languages=()
  for definition in $(grep -lx 'optional = true' internal/toolchain/languages/*/language.toml | xargs dirname); do
    name=${definition##*/}
    if [ "$name" = swift ] && ! command -v swiftc >/dev/null && ! apt-cache show swiftlang >/dev/null 2>&1; then
      echo "Swift is left out: it is not installed, and Debian has it only from release 13." >&2
    else
      languages+=("$name")
    fi
  done
fi

bin/botarena install "${languages[@]}"
BOTARENA_TEST_LANGUAGES=${languages[*]} go test -count 1 -timeout 60m "$@" ./internal/toolchain ./internal/stub \
  -run 'TestBotsAsPeopleHaveThem|TestEveryStarterPlaysEverySeat|TestStartersBuildAndRun'
