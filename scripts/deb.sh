#!/usr/bin/env bash
# Makes a Debian package of an unpacked release archive, and prints its path.
#   scripts/deb.sh VERSION ARCH RELEASE_FOLDER TARGET_FOLDER
set -euo pipefail
umask 022
project=$(cd "$(dirname "$0")/.." && pwd)
version=$1 arch=$2 release=$3 target=$4

# Prints a version that apt puts in the right order: 1.2~rc1 before 1.2, and 1.2+3+gabc after it.
# A build that follows no tag is ordered by the time of its commit, before every release.
debian_version() {
  local plain committed
  plain=$(sed -E 's/-(alpha|beta|rc)/~\1/; s/[^A-Za-z0-9.~]/+/g' <<<"$version")
  if [[ $version =~ ^(v[0-9]|[0-9]+\.) ]]; then
    echo "${plain#v}"
  else
    committed=$(git -C "$project" log -1 --format=%ct 2>/dev/null || date +%s)
    echo "0~$committed+$plain"
  fi
}

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
install -D "$release/botarena" "$root/usr/bin/botarena"
install -D -m 644 "$release/packaging/botarena.service" "$root/usr/lib/systemd/system/botarena.service"
install -D -m 644 "$release/packaging/botarena.apparmor" "$root/usr/share/botarena/botarena.apparmor"
install -D -m 644 "$release/LICENSE" "$root/usr/share/doc/botarena/copyright"
cp -R "$release"/{LICENSE,*.md,docs} "$root/usr/share/doc/botarena/"
cp -R "$project/packaging/debian" "$root/DEBIAN"
chmod -R u=rwX,go=rX "$root"
# It will hold secrets, and only systemd reads it.
install -D -m 600 "$release/packaging/botarena.env" "$root/etc/botarena/botarena.env"

version=$(debian_version)
printf 'Version: %s\nArchitecture: %s\nInstalled-Size: %s\n' "$version" "$arch" "$(du -sk "$root" | cut -f 1)" >>"$root/DEBIAN/control"
package=$target/botarena_${version}_$arch.deb
dpkg-deb --root-owner-group -Zgzip --build "$root" "$package" >/dev/null
echo "$package"
