# shellcheck shell=sh
# shellcheck source=/dev/null
. "$SUPPORT/jvm-install.sh"
version=3.0.25
from_maven org.codehaus.groovy groovy $version
describe "Groovy $version" groovy.jar

once_in_place() {
  # shellcheck disable=SC2016 # this is Groovy
  archive_classes groovy.ui.GroovyMain -e 'println "${new Scanner("1 2").nextLine().split(" ").collect { it as int }.sum()}"'
}
