#!/usr/bin/env bash
# Gives each of some variables a random value in a file of settings, unless it has a value there.
#   scripts/secrets.sh FILE NAME...
set -euo pipefail
settings=$1
shift

[ -e "$settings" ] || (umask 077 && touch "$settings")
for name; do
  if [ -z "$(sed -n "s/^$name=//p" "$settings" | tail -n 1 | tr -d '\r')" ]; then
    chmod 600 "$settings"
    [ -z "$(tail -c 1 "$settings")" ] || echo >>"$settings"
    echo "$name=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')" >>"$settings"
  fi
done
