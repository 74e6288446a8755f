#!/usr/bin/env bash
# Installs the system packages that are missing for one purpose, or prints the command that does.
#   scripts/setup.sh run | test | bench | lint | containers | systems
set -euo pipefail
scripts=$(cd "$(dirname "$0")" && pwd)
purpose=${1:?usage: scripts/setup.sh run|test|bench|lint|containers|systems}

if [ "$(uname -s)" != Linux ]; then
  echo "Bots run only on Linux. Here, use Docker (make up) or WSL." >&2
  exit 1
fi

any_of() {
  local program
  for program; do command -v "$program" && return; done
  return 1
}

has_postgresql() {
  local server
  for server in /usr/lib/postgresql/*/bin/postgres /usr/pgsql-*/bin/postgres /usr/local/pgsql/bin/postgres postgres; do
    [[ $("$server" --version) =~ \ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 15)) && return
  done
  return 1
}

has_japanese_font() { [ -n "$(fc-list :lang=ja)" ]; }

# need PACKAGE CHECK...: notes the Debian package unless the check passes. The second try looks past
# a version manager's shim that has nothing behind it.
need() {
  local package=$1
  shift
  { "$@" || PATH=/usr/bin:/usr/sbin "$@"; } >/dev/null 2>&1 </dev/null || missing+=("$package")
}

needs_run() {
  need bubblewrap any_of bwrap
  need postgresql has_postgresql
  need g++ g++ --version
  need python3 python3 --version
  need npm npm --version
}

needs_bench() {
  needs_run
  need chromium any_of chromium chromium-browser google-chrome
  need default-jdk-headless any_of javac
  need maven any_of mvn
}

needs_test() {
  needs_bench
  need python3-numpy python3 -c 'import numpy'
  need python3-scipy python3 -c 'import scipy'
  need python3-pandas python3 -c 'import pandas'
  need nodejs node --version
  need node-typescript any_of tsc
  need ruby any_of ruby
  need php-cli any_of php
  need fontconfig any_of fc-list
  need fonts-noto-cjk has_japanese_font
}

needs_lint() {
  need nodejs node --version
  need npm npm --version
  need node-typescript any_of tsc
  need shellcheck any_of shellcheck
  need python3-venv python3 -c 'import ensurepip, venv'
}

needs_containers() {
  need podman any_of podman
  need crun any_of crun
  need catatonit any_of catatonit
  need netavark test -x /usr/lib/podman/netavark
  need aardvark-dns test -x /usr/lib/podman/aardvark-dns
  need iptables any_of iptables
  need iproute2 any_of ip
  need debootstrap any_of debootstrap
}

needs_systems() {
  need debootstrap any_of debootstrap
}

find_missing() {
  missing=()
  "needs_$purpose"
}

give_up() {
  printf '%s\n\n    %s\n\n' "$1" "$2" >&2
  exit 1
}

find_missing
[ ${#missing[@]} -gt 0 ] || exit 0
echo "These system packages are missing: ${missing[*]}" >&2

if ! command -v apt-get >/dev/null; then
  if [ "$purpose" = run ] && command -v dnf >/dev/null; then
    give_up "Install them, then try again:" "sudo dnf install bubblewrap postgresql-server gcc-c++ python3 npm"
  elif [ "$purpose" = run ] && command -v pacman >/dev/null; then
    give_up "Install them, then try again:" "sudo pacman -S --needed bubblewrap postgresql gcc python npm"
  fi
  give_up "Those are Debian's names. Install this system's equivalents, or use containers:" "make up"
fi

install=("$scripts/apt-install.sh" "${missing[@]}")
by_hand="sudo$(printf ' %q' "${install[@]}")"
if [ "$(id -u)" != 0 ]; then
  if command -v sudo >/dev/null && { sudo -n true 2>/dev/null || [ -t 0 ]; }; then
    install=(sudo "${install[@]}")
  else
    give_up "Installing needs root. Run this (it calls apt-get install), then try again:" "$by_hand"
  fi
fi
echo "Installing them with apt-get." >&2
"${install[@]}" || give_up "That failed. Once the cause above is put right, run this, then try again:" "$by_hand"

find_missing
if [ ${#missing[@]} -gt 0 ]; then
  give_up "Still unusable after installing: ${missing[*]}. This system may be too old (PostgreSQL must be 15 or later). Containers work anywhere:" "make up"
fi
