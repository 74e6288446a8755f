# shellcheck shell=sh
# shellcheck source=/dev/null
. "$SUPPORT/common.sh"

# java runs a tool that lives too briefly to gain from the optimising compiler.
# From release 24, Java would warn in a bot's log that Kotlin's compiler uses sun.misc.Unsafe.
java() {
  "$JAVA" -Xlog:disable -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms256m -Xmx1g -Xss64m \
    -Dsun.misc.unsafe.memory.access=allow -Dfile.encoding=UTF-8 -Djava.io.tmpdir="$TMPDIR" "$@"
}

# compile_helpers [OPTION...] is for a warm script. It puts the definition's Java files in $WARM/helpers.jar.
compile_helpers() {
  java -m jdk.compiler/com.sun.tools.javac.Main -proc:none -d "$TMPDIR/helpers" "$@" "$SUPPORT"/*.java
  java -m jdk.jartool/sun.tools.jar.Main -cf "$WARM/helpers.jar" -C "$TMPDIR/helpers" .
}

# find_main ENTRY names the class to start, among those in $OUT.
find_main() { java -cp "$WARM/helpers.jar:$RUNTIME" FindMain "$1"; }
