#!/usr/bin/env bash
# Runs the tests of the sandbox and the languages in other Debian releases, whose toolchains are newer.
# The releases are made with debootstrap and kept; delete one's folder to get its newest packages. Needs root.
#   scripts/test-systems.sh [-test.run PATTERN ...]
# SYSTEMS chooses the releases, and PACKAGES the Go packages. With PACKAGES empty, the releases are only made.
set -euo pipefail
cd "$(dirname "$0")/.."
systems=${SYSTEMS:-trixie sid}
packages=${PACKAGES-sandbox internal/toolchain internal/match}
roots=${XDG_CACHE_HOME:-$HOME/.cache}/botarena-systems
# The crates that are installed here suit only this machine's compiler.
skipped='TestBotsAsPeopleHaveThem/.*/^libraries:'
toolchains=(bubblewrap openssl g++ python3-numpy default-jdk-headless golang-go rustc nodejs node-typescript ruby php-cli php-mbstring php-bcmath)

if [ "$(id -u)" != 0 ]; then
  echo "debootstrap needs root: run this with sudo." >&2
  exit 1
fi

# Prints where this machine's apt gets Debian from. Elsewhere it prints nothing, and debootstrap has a default.
mirror() {
  # shellcheck disable=SC2016 # apt fills it in
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1
}

# inside ROOT FOLDER COMMAND... runs a command in a release, with this project at /project.
# It changes the root mount, as the kernel refuses user namespaces under chroot.
inside() {
  # shellcheck disable=SC2016 # the inner shell expands them
  unshare --mount --pid --fork --kill-child sh -ec '
    root=$1 folder=$2
    shift 2
    mkdir -p "$root/project" "$root/host"
    mount --bind "$root" "$root"
    mount --bind -o ro . "$root/project"
    # .NET and Kotlin are in no Debian release, so they are those that root has installed here.
    mkdir -p "$root/usr/local/lib/botarena"
    mount --bind -o ro /usr/local/lib/botarena "$root/usr/local/lib/botarena"
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    mount --rbind /sys "$root/sys"
    cd "$root"
    PATH=$PATH:/usr/sbin pivot_root . host
    umount --lazy /host
    cd "$folder"
    env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 "$@"' inside "$@"
}

make_system() {
  local system=$1 root=$roots/$1 from
  [ ! -e "$root/.complete" ] || return 0
  if [ ! -e "$root/.bootstrapped" ]; then
    rm -rf --one-file-system "$root"
    mkdir -p "$root"
    from=$(mirror)
    debootstrap --variant=minbase "$system" "$root" ${from:+"$from"}
    cp /etc/hosts "$root/etc/hosts"
    apt-config dump Acquire::http >"$root/etc/apt/apt.conf.d/90proxy"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/throw-away"
    touch "$root/.bootstrapped"
  fi
  inside "$root" / /project/scripts/apt-install.sh "${toolchains[@]}"
  inside "$root" / apt-get clean
  touch "$root/.complete"
}

failed=()
for system in $systems; do
  make_system "$system"
  for package in $packages; do
    echo "== $package in $system"
    CGO_ENABLED=0 go test -c -o "$roots/$system/usr/local/bin/package.test" "./$package"
    inside "$roots/$system" "/project/$package" /usr/local/bin/package.test -test.timeout 60m -test.skip "$skipped" "$@" ||
      failed+=("$package in $system")
  done
done
if [ ${#failed[@]} -gt 0 ]; then
  printf 'FAIL %s\n' "${failed[@]}" >&2
  exit 1
fi
