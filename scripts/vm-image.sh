#!/usr/bin/env bash
# Makes the disk and the kernel of a guest of `make test-vm`, and prints their folder. Needs root.
# They are kept until this script changes; delete the folder to get Debian's newest packages.
#   scripts/vm-image.sh amd64 | arm64
set -euo pipefail
arch=${1:?usage: scripts/vm-image.sh amd64|arm64}
release=trixie
images=${XDG_CACHE_HOME:-$HOME/.cache}/botarena-vm
folder=$images/$arch-$(sha256sum <"$0" | cut -c 1-12)
root=$folder/root

# bootstrap VARIANT PACKAGE... fills the root from the mirror of this machine's apt, or else from Debian's default.
bootstrap() {
  local variant=$1 mirror
  shift
  # shellcheck disable=SC2016 # apt fills it in
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
  # The cloud kernel has NVMe and ext4 built in, so it needs no initial RAM disk.
  INITRD=No mmdebstrap --mode=root --variant="$variant" --architectures="$arch" --include="linux-image-cloud-$arch $*" \
    --aptopt=<(apt-config dump Acquire::http) --dpkgopt=force-unsafe-io \
    --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    "$release" "$root" ${mirror:+"$mirror"}
}

# A rented server. The manual's packages are on it already, as unpacking them takes minutes under emulation.
make_amd64() {
  bootstrap apt systemd-sysv udev dbus apparmor openssh-server sudo dosfstools ca-certificates bubblewrap postgresql g++ python3 caddy
  echo server >"$root/etc/hostname"
  echo '127.0.0.1 localhost server' >"$root/etc/hosts"
  printf '%s\n' '/dev/nvme0n1 / ext4 defaults 0 0' '/dev/nvme1n1 /mnt ext4 ro 0 0' >"$root/etc/fstab"
  printf '%s\n' '[Match]' 'Type=ether' '[Network]' 'Address=10.0.2.15/24' >"$root/etc/systemd/network/qemu.network"
  chroot "$root" systemctl enable systemd-networkd
  chroot "$root" useradd --create-home --shell /bin/bash --password '*' organiser
  echo 'organiser ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/organiser"
  # Each run brings a key of its own, on the second disk.
  printf '%s\n' 'AuthorizedKeysFile /mnt/authorized_keys' 'StrictModes no' >"$root/etc/ssh/sshd_config.d/test.conf"
}

# Only unpacked, since this machine cannot run the packages' scripts. Its first process runs the second disk's script.
make_arm64() {
  bootstrap extract base-files dash coreutils findutils grep sed mount util-linux libc-bin bubblewrap gcc libc6-dev python3
  mkdir -p "$root"/{dev,mnt,proc,sys,tmp}
  cat >"$root/init" <<'INIT'
#!/bin/sh
export PATH=/usr/sbin:/usr/bin HOME=/root
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t cgroup2 cgroup2 /sys/fs/cgroup
mount -t devtmpfs devtmpfs /dev
mkdir /dev/shm
mount -t tmpfs tmpfs /dev/shm
mount -o ro /dev/nvme1n1 /mnt
ldconfig
sh -e /mnt/script
echo "The script ended with $?."
echo o >/proc/sysrq-trigger
sleep 60
INIT
  chmod +x "$root/init"
}

if [ ! -e "$folder/disk" ]; then
  if [ "$(id -u)" != 0 ]; then
    echo "Making a guest's disk needs root: run this with sudo." >&2
    exit 1
  fi
  rm -rf --one-file-system "${images:?}/$arch"-*
  mkdir -p "$folder"
  "make_$arch" >&2
  cp "$root"/boot/vmlinuz-* "$folder/kernel"
  mke2fs -q -t ext4 -E lazy_itable_init=0 -d "$root" "$folder/disk.new" 8G >&2
  mv "$folder/disk.new" "$folder/disk"
  rm -rf --one-file-system "$root"
fi
echo "$folder"
