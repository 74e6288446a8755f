#!/usr/bin/env bash
# Docker Compose, whichever of its two forms is installed. ENV_FILE names the settings, if not .env.
set -euo pipefail
cd "$(dirname "$0")/.."

settings=${ENV_FILE:-.env}
if [ -f "$settings" ]; then
  # Settings from an earlier release lack the secrets that were added since, and Compose would do nothing without them.
  if grep -q '^POSTGRES_PASSWORD=' "$settings"; then scripts/secrets.sh "$settings" BOTARENA_WORKER_PASSWORD; fi
  set -- --env-file "$settings" "$@"
fi

if docker compose version >/dev/null 2>&1; then
  exec docker compose "$@"
elif command -v docker-compose >/dev/null; then
  exec docker-compose "$@"
fi
echo "This needs Docker with Compose: see https://docs.docker.com/get-docker/ (Debian: sudo apt-get install docker.io docker-compose)." >&2
exit 1
