# shellcheck shell=sh disable=SC2086,SC2154,SC1091 # options are split into words on purpose
# Builds C or C++. $1 is the entry point; the other arguments are linked only if it needs them.
. "$SUPPORT/flags.sh"
read -r linking <"$WARM/linking"
log=$TMPDIR/log

# Lets <name.h> find the bot's own headers, after the system's.
find . -type d | sed 's/[^[:alnum:]]/\\&/g; s/^/-idirafter /' >"$TMPDIR/folders"

# try SOURCE OBJECT OPTION... leaves in $log the messages of the try that had the fewest errors.
try() {
  file=$1 object=$2
  shift 2
  if "$COMPILER" $options "$@" "@$TMPDIR/folders" -x "$DIALECT" -c "$file" -o "$object" 2>"$log.try"; then
    mv "$log.try" "$log"
    return 0
  fi
  if [ ! -e "$log" ] || [ "$(grep -c 'error: ' "$log.try")" -lt "$(grep -c 'error: ' "$log")" ]; then
    cp "$log.try" "$log"
  fi
  return 1
}

first_error() { sed -n '/error: /{s/error: .*//p;q;}' "$1"; }

# A slip of the pen is not helped by other headers or standards. It is one if the first error is in
# the same place with and without the added library, whose macros can look like a slip too.
is_slip() {
  [ -e "$log.added" ] && [ "$(first_error "$log.added")" = "$(first_error "$log.try")" ] &&
    grep -m1 'error: ' "$log.added" | grep -q 'was not declared\|undeclared\|No such file\|has no member\|expected .[;,)}]\|expected unq' &&
    ! grep -q 'macro\|concept\|requires' "$log.added"
}

# Prints an option for each header that has a name which the last try's errors speak of.
forgotten() {
  sed -n 's/.*note: .*\(defined in header\|include\) .<\([a-z_.]*\)>.*/-include\2/p' "$log.try"
  while read -r header names; do
    if grep -qE "error: .*(‘|'|std::)($names)\b.*(not|incomplete)" "$log.try"; then echo "-include$header"; fi
  done <"$SUPPORT/headers.txt"
}

# GCC does not inline a function into one with other rules for floats, and the library would come
# before a pragma that changes them.
float_pragmas() {
  grep -rhIE '^[[:space:]]*#[[:space:]]*pragma[[:space:]]+GCC[[:space:]]+optimize.*(fast|math|signed-zeros|fp-contract)' . | tr -d '\\\r'
}

# with_library SOURCE OBJECT puts the standard library before the bot, which supplies forgotten
# headers. Precompiled, it is quicker than the bot's own few, but it then comes before the bot's pragmas.
with_library() {
  if [ -z "$unoptimised" ] && [ ! -s "$TMPDIR/pragmas.h" ]; then
    try "$1" "$2" -include "$WARM/prelude.h"
  else
    try "$1" "$2" || try "$1" "$2" -include "$TMPDIR/pragmas.h" -include "$SUPPORT/prelude.h"
  fi
}

# compile SOURCE OBJECT. Where the library's names clash with the bot's, the bot gets only the headers
# that it lacks, and then the standard that CodinGame had in 2020.
compile() {
  rm -f "$log" "$log.added"
  with_library "$1" "$2" && return
  grep -q 'Killed\|out of memory' "$log.try" && return 1
  cp "$log.try" "$log.added"
  headers=
  for standard in "" $OLDER; do
    if [ -z "$standard" ] && grep -q '^#include *<bits/stdc++.h>' "$1"; then # which has just been tried
      is_slip && return 1
      continue
    fi
    until try "$1" "$2" $standard $headers; do
      is_slip && return 1
      wanted=$({ printf '%s\n' $headers && forgotten; } | sort -u | xargs)
      [ "$wanted" != "$headers" ] || continue 2
      headers=$wanted
    done
    [ -z "$standard" ] || echo "note: built with $standard, as it does not compile otherwise" >>"$log"
    return 0
  done
  return 1
}

link() {
  "$COMPILER" $options $linking -s -Wl,--gc-sections,--wrap=setvbuf,--wrap=setbuf,--wrap=_ZNSt8ios_base15sync_with_stdioEb \
    "$WARM/start.o" "$@" "$WARM/unsynced.a" -o "$OUT/bot" $libraries 2>"$log.link"
}

fail() {
  sed "s|$TMPDIR/[a-z0-9.()]*:||g; s|^In file included from $TMPDIR.*||; /^collect2/d" "$@" >&2
  exit 1
}

# build ENTRY OTHER... leaves in $log.shown the warnings of the files that it compiled.
build() {
  entry=$1
  shift
  compile "$entry" "$TMPDIR/entry.o" || fail "$log"
  cp "$log" "$log.shown"
  link "$TMPDIR/entry.o" && return
  [ $# -gt 0 ] || fail "$log.link"

  # From an archive the linker takes only what is needed, so a stray or broken file does no harm.
  count=0
  : >"$log.others"
  rm -f "$TMPDIR/others.a"
  for other; do
    count=$((count + 1))
    if compile "$other" "$TMPDIR/$count.o"; then
      ar qc "$TMPDIR/others.a" "$TMPDIR/$count.o"
      cat "$log" >>"$log.shown"
      # The likeliest files come first, and the rest may be tests that take minutes. Linking takes time too.
      if [ $((count <= 4 || count % 4 == 0)) = 1 ] && [ $count -lt $# ]; then
        link "$TMPDIR/entry.o" "$TMPDIR/others.a" && return
      fi
    else
      cat "$log" >>"$log.others"
    fi
  done
  if [ -e "$TMPDIR/others.a" ]; then
    link "$TMPDIR/entry.o" "$TMPDIR/others.a" && return
  fi
  cat "$log.link" >>"$log.others"

  # Files that were only ever merged into one may define things in headers, or lean on each other's.
  for file in "$entry" "$@"; do printf '#include "%s"\n' "$PWD/$file"; done >"$TMPDIR/merged"
  compile "$TMPDIR/merged" "$TMPDIR/entry.o" || fail "$log.others"
  link "$TMPDIR/entry.o" || fail "$log.others"
  cp "$log" "$log.shown"
}

float_pragmas >"$TMPDIR/pragmas.h"
unoptimised=
build "$@"
cat "$log.shown" >&2

# What such a function returns is luck, and the bot's luck has been tried only as CodinGame builds it.
if grep -q '\(control reaches end of\|no return statement in function returning\) non-void' "$log.shown"; then
  echo "note: built with -O0 and the bot's own pragmas, as on CodinGame, because a function can end without its return." \
    "Add the return to get the faster build." >&2
  unoptimised=yes options="$options -O0"
  build "$@"
fi
