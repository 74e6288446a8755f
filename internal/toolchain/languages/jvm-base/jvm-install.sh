# shellcheck shell=sh

# describe VERSION JAR... records what the probe reports, and the jars that a bot needs.
describe() {
  echo "$1" >"$NEW/version"
  shift
  echo "$*" >"$NEW/runtime"
}

# archive_classes ARGUMENT... runs Java once and keeps the classes that it loaded, which shortens
# every later start. Another version of Java ignores the archive.
archive_classes() (
  read -r jars <"$TOOLCHAIN/runtime"
  for jar in $jars; do runtime=${runtime:+$runtime:}$TOOLCHAIN/lib/$jar; done
  javac=$(readlink -f "$(command -v javac)")
  "${javac%c}" -XX:ArchiveClassesAtExit="$TOOLCHAIN/classes.jsa" -XX:+UseSerialGC -Xlog:disable -cp "$runtime" "$@" >/dev/null ||
    echo "This Java cannot archive classes, so bots will start more slowly." >&2
)
