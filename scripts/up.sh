#!/usr/bin/env bash
# Starts the containers, with secrets that are made on the first run, and waits until the site has a working worker.
# Arguments go to `compose up`.
set -euo pipefail
cd "$(dirname "$0")/.."
settings=${ENV_FILE:-.env}
# A large database may take minutes to migrate.
patience_seconds=900

compose() { scripts/compose.sh "$@"; }

# setting NAME prints a variable as Compose sees it: from the environment, or else from the settings, without its quotes.
setting() {
  printenv "$1" || sed -n "s/^$1=//p" "$settings" | tail -n 1 | tr -d '\r' | sed -E "s/^(['\"])(.*)\1$/\2/"
}

fail() {
  printf '\n%s\n' "$@" >&2
  exit 1
}

log_of() { compose logs --no-color --tail 20 "$@" 2>&1; }

# The site's user gets the folder only while it is empty, so that a mistaken path gives nothing away.
prepare_backup_folder() {
  local folder
  folder=$(setting BOTARENA_BACKUP_DIR)
  [ -n "$folder" ] || return 0
  [[ $folder == /* ]] || fail "BOTARENA_BACKUP_DIR must be an absolute path, such as /srv/botarena-backups, unlike $folder."
  compose run --rm --no-deps -T --user 0 --volume "$folder:/backups" --entrypoint find db \
    /backups -maxdepth 0 -empty -exec chown 10001:10001 '{}' + </dev/null
}

site_answers() { compose exec -T web /botarena health; }

# A worker answers a moment before it has joined, so the site has to know of it too.
worker_works() {
  compose exec -T worker /botarena health && site_answers && [[ $(compose exec -T web /botarena health --strict 2>&1) != *no_worker* ]]
}

# botarena's last words begin with its name.
last_failure() { log_of --timestamps "$1" | grep ' botarena: ' | tail -n 1 || true; }

# await SERVICE CHECK fails as soon as the service has ended with an error, since it would only be restarted for ever.
await() {
  local service=$1 check=$2 deadline=$((SECONDS + patience_seconds)) earlier latest
  earlier=$(last_failure "$service")
  until "$check" >/dev/null 2>&1 </dev/null; do
    latest=$(last_failure "$service")
    if [ "${latest:-$earlier}" != "$earlier" ] || ((SECONDS > deadline)); then return 1; fi
    sleep 1
  done
}

explain_worker() {
  local log
  log=$(log_of worker)
  [[ $log == *"the sandbox does not work"* ]] || fail "$log" "The site is up, but no worker is, so submissions would wait. The worker's log is above."
  fail "$log" "The site is up, but the worker cannot make its sandbox, so submissions would wait. The container has the options that it needs.
The host has to allow user namespaces. Run one of these on the host, and then \`make up\` again.

On Ubuntu 24.04 and later, where this lifts a restriction for every program:
  echo kernel.apparmor_restrict_unprivileged_userns=0 | sudo tee /etc/sysctl.d/90-botarena.conf && sudo sysctl --system
Elsewhere:
  echo user.max_user_namespaces=15000 | sudo tee /etc/sysctl.d/90-botarena.conf && sudo sysctl --system"
}

scripts/secrets.sh "$settings" POSTGRES_PASSWORD BOTARENA_ADMIN_PASSWORD BOTARENA_WORKER_PASSWORD
compose version >/dev/null
prepare_backup_folder
compose build

# The site goes first, because it creates the role that workers log in as.
compose up --detach web || fail "$(log_of db)" "The containers did not start. The database's log is above, after Compose's own error."
echo "Waiting for the site."
await web site_answers || fail "$(log_of web)" "The site did not come up. Its log is above."

compose up --detach "$@"
if [ -z "$(compose ps --all --quiet worker)" ]; then
  echo "No worker was asked for, so submissions will wait."
  await web site_answers || fail "$(log_of web)" "The site did not come up. Its log is above."
else
  echo "Waiting for a worker."
  await worker worker_works || explain_worker
fi

address=$(compose port web 8080 | head -n 1)
public_url=$(setting BOTARENA_PUBLIC_URL)
cat <<TEXT

botarena is at ${public_url:-http://${address/0.0.0.0/localhost}}
Log in as admin with the password $(setting BOTARENA_ADMIN_PASSWORD) (unless you have changed it).
The secrets are in $settings. \`make down\` stops the containers and keeps the data.
TEXT
