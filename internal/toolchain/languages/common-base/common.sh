# shellcheck shell=sh
# Functions for the scripts of the definitions that extend this one.

# stage EXTENSION ENTRY goes to a writable copy of the sources, and sets $entry to the entry point
# under a name that ends in the extension. Compilers insist on that, and a paste has none.
stage() {
  cp -R . "$TMPDIR/src"
  chmod -R u+w "$TMPDIR/src"
  cd "$TMPDIR/src" || exit
  entry=$2 added=
  case $2 in
  *"$1") ;;
  *)
    entry=$2$1 added=$1
    mv "$2" "$entry"
    ;;
  esac
}

# attempt COMMAND... runs a compiler quietly. What the first failure said is kept for give_up.
attempt() {
  "$@" >"$TMPDIR/said" 2>&1 && return
  [ -e "$TMPDIR/log" ] || mv "$TMPDIR/said" "$TMPDIR/log"
  return 1
}

# give_up fails the build with the first attempt's messages, under the bot's own file names.
give_up() {
  FOLDER=$TMPDIR/src/ STAGED=${entry##*/} ADDED=${added:-} awk '
    function replace(text, old, new,    at, done) {
      while (old != "" && (at = index(text, old))) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
      }
      return done text
    }
    BEGIN { staged = ENVIRON["STAGED"]; own = substr(staged, 1, length(staged) - length(ENVIRON["ADDED"])) }
    { print replace(replace($0, ENVIRON["FOLDER"], ""), staged, own) }' "$TMPDIR/log" >&2
  exit 1
}

# compile_c FILE OUTPUT OPTION... compiles one of the definition's own C files.
compile_c() (
  file=$1 output=$2
  shift 2
  gcc -O2 -fPIC "$@" -x c "$SUPPORT/$file" -o "$output"
)

# make_noproc is for a warm script. A runtime that needs /proc is started with the library preloaded.
make_noproc() { compile_c noproc.c.txt "$WARM/noproc.so" -shared -s; }
