#!/usr/bin/env bash
# Fails, and says why, if botarena could not run here even with these Debian packages installed. It changes nothing.
#   scripts/check-system.sh PACKAGE...
set -euo pipefail

unsupported() {
  printf '%s\n' "botarena cannot run on this system: $1" "Nothing was installed. $2" >&2
  exit 1
}

# is_older VERSION LEAST
is_older() { ! printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

# require_offer PACKAGE LEAST passes if apt has no list to tell by.
require_offer() {
  local offered
  offered=$(LC_ALL=C apt-cache policy "$1" 2>/dev/null | sed -n 's/^ *Candidate: \([0-9]*:\)\?\([0-9][0-9.]*\).*/\2/p') || true
  if [ -n "$offered" ] && is_older "$offered" "$2"; then
    unsupported "it needs $1 $2 or later, and apt offers $offered." \
      "Use Debian 12, Ubuntu 24.04 or a later release, or use containers: make up"
  fi
}

processor=$(uname -m) kernel=$(uname -r)
if [ "$processor" != x86_64 ] && [ "$processor" != aarch64 ]; then
  unsupported "its sandbox is made for amd64 and arm64, and this is $processor." "Use a 64-bit system with one of those processors."
fi
if [[ $kernel == *-Microsoft ]]; then
  unsupported "this is WSL 1, which has no Linux kernel." "Change to WSL 2 with: wsl --set-version NAME 2"
fi
if [ "$(id -u)" != 0 ] && is_older "${kernel%%-*}" 5.14; then
  unsupported "an ordinary user's sandbox needs Linux 5.14 or later, and this is $kernel." "Upgrade the kernel, or run botarena as root."
fi
for package; do
  case $package in
    bubblewrap) require_offer bubblewrap 0.8 ;;
    postgresql) require_offer postgresql 15 ;;
  esac
done
