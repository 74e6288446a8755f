#!/bin/sh
# Installs one language's toolchain. `botarena install` and the Dockerfile run it.
#   install.sh DEFINITION DESTINATION [PACKAGE...]
# If the folder DEFINITION has an install.sh, that fills $NEW with the help of the functions below,
# and $NEW then replaces DESTINATION. Otherwise the Debian packages are the toolchain.
set -eu
installer=$(cd "$(dirname "$0")" && pwd)
SUPPORT=$(cd "$1" && pwd) TOOLCHAIN=$2
shift 2
PACKAGES=$*
export DEBIAN_FRONTEND=noninteractive
umask 022 # the sandbox's user must be able to read the result

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

can_sudo() { command -v sudo >/dev/null && { sudo -n true 2>/dev/null || [ -t 0 ]; }; }

has_package() { dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'; }

# from_apt PACKAGE... installs those that are missing.
from_apt() {
  missing=
  for package; do has_package "$package" || missing="$missing $package"; done
  [ -n "$missing" ] || return 0
  command -v apt-get >/dev/null || fail "Install this system's equivalents of these Debian packages, then try again:$missing"
  sudo=
  if [ "$(id -u)" != 0 ]; then
    can_sudo || fail "Installing needs root. Run this, then try again: sudo apt-get install$missing"
    sudo="sudo DEBIAN_FRONTEND=noninteractive"
  fi
  # One unreachable source fails the update, though the others may well have what is needed.
  $sudo apt-get update -q || echo "apt-get update failed; trying the lists that are here." >&2
  # shellcheck disable=SC2086 # a list of names
  $sudo apt-get install -q -y --no-install-recommends -o DPkg::Lock::Timeout=300 $missing
}

# need COMMAND PACKAGE... installs the packages unless the command is there.
need() {
  command -v "$1" >/dev/null && return
  shift
  from_apt "$@"
}

# from_conda SPEC installs a conda-forge package in $WORK/conda.
from_conda() {
  for client in micromamba mamba conda; do
    command -v "$client" >/dev/null || continue
    CONDA_PKGS_DIRS=$WORK/downloads "$client" create --yes --quiet --prefix "$WORK/conda" --override-channels --channel conda-forge "$1"
    return
  done
  # Debian packages no conda client, so conda's own library stands in for one.
  python3 -c 'import ensurepip' 2>/dev/null || from_apt python3-venv
  {
    python3 -m venv "$WORK/python" &&
      "$WORK/python/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --only-binary :all: -r "$installer/requirements.txt" &&
      "$WORK/python/bin/python" "$installer/from_conda.py" "$1" "$WORK/conda" "$WORK/downloads"
  } || fail "$1 could not be fetched from conda-forge. Put the cause above right, or install micromamba, then try again."
}

# from_maven GROUP ARTIFACT VERSION puts a library and what it depends on in $NEW/lib.
from_maven() {
  need javac default-jdk-headless
  need mvn maven
  cat >"$WORK/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>botarena</groupId><artifactId>toolchain</artifactId><version>1</version>
  <dependencies><dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency></dependencies>
</project>
POM
  mvn --batch-mode --quiet --file "$WORK/pom.xml" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies \
    -Dmdep.stripVersion -DincludeScope=runtime -DoutputDirectory="$NEW/lib"
}

if [ ! -f "$SUPPORT/install.sh" ]; then
  [ -n "$PACKAGES" ] || fail "The definition names no packages and has no install.sh, so install its toolchain by hand."
  from_apt "$@"
  exit
fi

# Beside the destination, so that a failure leaves the old toolchain whole and success is one rename.
mkdir -p "$(dirname "$TOOLCHAIN")"
WORK=$(mktemp -d "$TOOLCHAIN.XXXXXX")
NEW=$WORK/new
trap 'rm -rf "$WORK"' EXIT
trap 'exit 130' INT TERM
mkdir "$NEW"
cd "$WORK"

# once_in_place is for a definition to replace, if it has work that depends on the final path.
once_in_place() { :; }
# shellcheck source=/dev/null
. "$SUPPORT/install.sh"

chmod -R a+rX,go-w "$NEW"
[ ! -e "$TOOLCHAIN" ] || mv "$TOOLCHAIN" "$WORK/old"
mv "$NEW" "$TOOLCHAIN"
once_in_place
