#!/usr/bin/env bash
# Installs the system packages that are missing for one purpose, or prints the command that does.
#   scripts/setup.sh run | test | bench | lint | containers | systems | vm
set -euo pipefail
scripts=$(cd "$(dirname "$0")" && pwd)
purpose=${1:?usage: scripts/setup.sh run|test|bench|lint|containers|systems|vm}

if [ "$(uname -s)" != Linux ]; then
  echo "Bots run only on Linux. Here, use Docker (make up) or WSL." >&2
  exit 1
fi

any_of() {
  local program
  for program; do command -v "$program" && return; done
  return 1
}

has_bubblewrap() {
  [[ $(bwrap --version) =~ \ ([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] > 0 || BASH_REMATCH[2] >= 8))
}

has_postgresql() {
  local server
  for server in /usr/lib/postgresql/*/bin/postgres /usr/pgsql-*/bin/postgres /usr/local/pgsql/bin/postgres postgres; do
    [[ $("$server" --version) =~ \ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 15)) && return
  done
  return 1
}

can_run_npm() { npm --version || corepack --version; }

apt_offers() { [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]; }

has_japanese_font() { [ -n "$(fc-list :lang=ja)" ]; }

# need PACKAGE CHECK...: notes the Debian package unless the check passes. The second try looks past
# a version manager's shim that has nothing behind it.
need() {
  local package=$1
  shift
  { "$@" || PATH=/usr/bin:/usr/sbin "$@"; } >/dev/null 2>&1 </dev/null || missing+=("$package")
}

needs_run() {
  need bubblewrap has_bubblewrap
  need postgresql has_postgresql
  need g++ g++ --version
  need python3 python3 --version
  # Debian's npm brings about 360 packages. Corepack brings 14, and fetches the npm that the editor pins.
  if apt_offers node-corepack; then
    need node-corepack can_run_npm
  else
    need npm can_run_npm
  fi
}

needs_bench() {
  needs_run
  need chromium any_of chromium chromium-browser google-chrome
  need default-jdk-headless any_of javac
  need maven any_of mvn
}

needs_test() {
  needs_bench
  if apt_offers chromium-headless-shell; then need chromium-headless-shell any_of chromium-headless-shell; fi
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

needs_vm() {
  needs_run
  need mmdebstrap any_of mmdebstrap
  need debian-archive-keyring test -e /usr/share/keyrings/debian-archive-keyring.gpg
  need e2fsprogs any_of mke2fs
  need qemu-system-x86 any_of qemu-system-x86_64
  need qemu-system-arm any_of qemu-system-aarch64
}

find_missing() {
  missing=()
  "needs_$purpose"
}

give_up() {
  printf '%s\n\n    %s\n\n' "$1" "$2" >&2
  exit 1
}

advise_without_apt() {
  local again="Install them (bubblewrap must be 0.8 or later, and PostgreSQL 15 or later), then try again:"
  if [ "$purpose" = run ] && command -v dnf >/dev/null; then
    give_up "$again" "sudo dnf install bubblewrap postgresql-server gcc-c++ python3 npm"
  elif [ "$purpose" = run ] && command -v pacman >/dev/null; then
    give_up "$again" "sudo pacman -S --needed bubblewrap postgresql gcc python npm"
  fi
  give_up "Those are Debian's names. Install this system's equivalents, or use containers:" "make up"
}

can_be_root() {
  [ "$(id -u)" = 0 ] || { command -v sudo >/dev/null && { sudo -n true 2>/dev/null || [ -t 0 ]; }; }
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

find_missing
[ ${#missing[@]} -gt 0 ] || exit 0

# A new system may have no lists yet, and only they tell whether its packages will do.
if command -v apt-get >/dev/null && ! apt_offers bubblewrap && can_be_root; then
  as_root apt-get update -q || true # the installation tries again, and says what is wrong
  find_missing
fi
"$scripts/check-system.sh" "${missing[@]}"

echo "These system packages are missing: ${missing[*]}" >&2
command -v apt-get >/dev/null || advise_without_apt

install=("$scripts/apt-install.sh" "${missing[@]}")
by_hand="sudo$(printf ' %q' "${install[@]}")"
can_be_root || give_up "Installing needs root. Run this (it calls apt-get install), then try again:" "$by_hand"
echo "Installing them with apt-get." >&2
as_root "${install[@]}" || give_up "That failed. Once the cause above is put right, run this, then try again:" "$by_hand"

find_missing
if [ ${#missing[@]} -gt 0 ]; then
  give_up "Still unusable after installing: ${missing[*]}. Another version may come first on the PATH. Containers bring their own:" "make up"
fi
