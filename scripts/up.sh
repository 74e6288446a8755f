#!/usr/bin/env bash
# Starts the containers, with secrets that are made on the first run. Arguments go to `compose up`.
set -euo pipefail
cd "$(dirname "$0")/.."
settings=${ENV_FILE:-.env}

setting() { sed -n "s/^$1=//p" "$settings" | tail -n 1 | tr -d '\r'; }

(umask 077 && touch "$settings")
for name in POSTGRES_PASSWORD BOTARENA_ADMIN_PASSWORD; do
  if [ -z "$(setting "$name")" ]; then
    chmod 600 "$settings"
    [ -z "$(tail -c 1 "$settings")" ] || echo >>"$settings"
    echo "$name=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')" >>"$settings"
  fi
done

compose() { scripts/compose.sh "$@"; }
compose up --build --detach "$@"

echo "Waiting for the site."
for _ in $(seq 120); do
  if compose exec -T web /botarena health >/dev/null 2>&1; then
    address=$(compose port web 8080 | head -n 1)
    public_url=${BOTARENA_PUBLIC_URL:-$(setting BOTARENA_PUBLIC_URL)}
    cat <<TEXT

botarena is at ${public_url:-http://${address/0.0.0.0/localhost}}
Log in as admin with the password ${BOTARENA_ADMIN_PASSWORD:-$(setting BOTARENA_ADMIN_PASSWORD)} (unless you have changed it).
The secrets are in $settings. \`make down\` stops the containers and keeps the data.
TEXT
    exit
  fi
  sleep 1
done
compose logs --tail 20 >&2
echo "The site did not come up; the containers' last words are above." >&2
exit 1
