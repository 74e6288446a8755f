# shellcheck shell=sh
# shellcheck source=/dev/null
. "$SUPPORT/jvm-install.sh"
version=2.13.18
from_maven org.scala-lang scala-compiler $version
describe "Scala $version" scala-library.jar scala-reflect.jar scala-compiler.jar

once_in_place() {
  echo 'object Rehearsal extends App { println(List(1).map(_ + 1).mkString) }' >Rehearsal.scala
  archive_classes scala.tools.nsc.Main -usejavacp Rehearsal.scala
}
