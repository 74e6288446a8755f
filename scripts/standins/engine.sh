#!/usr/bin/env bash
# Runs a command beside a podman that leaves the host alone. Its images are kept in one folder of the cache, its
# control groups are off, and whatever it has started ends with the command. Needs root.
#   engine.sh online COMMAND...   podman builds images, on the host's network
#   engine.sh sealed COMMAND...   podman also serves Docker's API, in a network namespace with no way out
set -euo pipefail
export ENGINE_DIR=${XDG_CACHE_HOME:-$HOME/.cache}/botarena-containers
engine=$ENGINE_DIR

if [ "$(id -u)" != 0 ]; then
  echo "Testing the containers needs root: run this with sudo." >&2
  exit 1
fi
if [ $$ != 1 ]; then
  namespaces=(--mount --pid --mount-proc --fork --kill-child)
  [ "$1" = online ] || namespaces+=(--net)
  mkdir -p "$engine"
  exec flock --no-fork "$engine" unshare "${namespaces[@]}" "$0" "$@"
fi
mode=$1
shift

mkdir -p "$engine"/{library,run,tmp} /var/lib/containers
mount --bind "$engine/library" /var/lib/containers
mount -t tmpfs tmpfs "$engine/run"
mount -t tmpfs -o ro tmpfs /sys/fs/cgroup

export CONTAINERS_CONF=$engine/run/containers.conf CONTAINERS_STORAGE_CONF=$engine/run/storage.conf
cat >"$CONTAINERS_STORAGE_CONF" <<TOML
[storage]
driver = "overlay"
graphroot = "/var/lib/containers/storage"
runroot = "$engine/run/storage"
TOML
files=$(ulimit -Hn) processes=$(ulimit -Hu | sed s/unlimited/-1/)
cat >"$CONTAINERS_CONF" <<TOML
[containers]
cgroups = "disabled"
# Podman's own limits may be more than this machine lets root have.
default_ulimits = ["nofile=$files:$files", "nproc=$processes:$processes"]
init_path = "$(command -v catatonit)"
[engine]
cgroup_manager = "cgroupfs"
compat_api_enforce_docker_hub = false
events_logger = "file"
image_copy_tmp_dir = "$engine/tmp"
lock_type = "file"
runtime = "crun"
tmp_dir = "$engine/run/libpod"
[network]
network_backend = "netavark"
network_config_dir = "/var/lib/containers/networks"
TOML
# A chroot needs neither a network nor a control group. Docker's format keeps an image's health check.
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker

# Podman leaves the timing of health checks to systemd.
check_health() {
  while sleep 3; do
    for container in $(podman ps --quiet --filter health=starting --filter health=unhealthy); do
      podman healthcheck run "$container" || true
    done
  done
}

if [ "$mode" = sealed ]; then
  mount -t tmpfs tmpfs /run
  ip link set lo up
  socket=/run/podman.sock
  export DOCKER_HOST=unix://$socket DOCKER_CONFIG=$engine/run/docker DOCKER_BUILDKIT=0
  # Compose is found both by itself and as the Docker client's plugin, in place of any that the host has.
  PATH=$engine/compose/bin:$PATH
  mkdir -p "$DOCKER_CONFIG/cli-plugins"
  ln -s "$engine/compose/bin/docker-compose" "$DOCKER_CONFIG/cli-plugins"
  echo "{}" >"$DOCKER_CONFIG/config.json"
  podman system service --time 0 "$DOCKER_HOST" >"$engine/service.log" 2>&1 &
  check_health >/dev/null 2>&1 &
  timeout 60 sh -c "until [ -S $socket ]; do sleep 0.1; done" || { cat "$engine/service.log" >&2 && exit 1; }
fi
"$@"
