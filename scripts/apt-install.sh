#!/usr/bin/env bash
# As root: installs Debian packages, without the system cluster that PostgreSQL's would create and start.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

if [[ " $* " == *" postgresql "* ]]; then
  setting=/etc/postgresql-common/createcluster.d/botarena.conf
  mkdir -p "${setting%/*}"
  trap 'rm -f "$setting"' EXIT
  echo 'create_main_cluster = false' >"$setting"
fi

# One unreachable source fails the update, though the others may well have what is needed.
apt-get update -q || echo "apt-get update failed; trying the lists that are here." >&2
apt-get install -q -y --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
