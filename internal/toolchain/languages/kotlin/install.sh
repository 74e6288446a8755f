# shellcheck shell=sh
# shellcheck source=/dev/null
. "$SUPPORT/jvm-install.sh"
version=2.2.21
from_maven org.jetbrains.kotlin kotlin-compiler $version
mv "$NEW/lib/annotations.jar" "$NEW/lib/annotations-13.0.jar" # as the compiler's manifest names it
describe "Kotlin $version" kotlin-stdlib.jar
