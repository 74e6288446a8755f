# shellcheck shell=sh
# shellcheck source=/dev/null
. "$SUPPORT/jvm-install.sh"
version=1.11.4
from_maven org.clojure clojure $version
describe "Clojure $version" clojure.jar spec.alpha.jar core.specs.alpha.jar

once_in_place() {
  archive_classes clojure.main -e "(require 'clojure.set 'clojure.string) (println (map inc (read-string \"[1]\")))"
}
