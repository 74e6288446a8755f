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

# A slip of the pen, or a compiler that was killed, is not helped by other headers or standards.
is_hopeless() {
  grep -q 'Killed\|out of memory' "$log" && return
  grep -m1 'error: ' "$log" | grep -q 'was not declared\|undeclared\|No such file\|has no member\|expected .[;,)}]\|expected unq' &&
    ! grep -q 'macro\|concept\|requires' "$log"
}

# Prints an option for each header that has a name which the last try's errors speak of.
forgotten() {
  sed -n 's/.*note: .*\(defined in header\|include\) .<\([a-z_.]*\)>.*/-include\2/p' "$log.try"
  while read -r header names; do
    if grep -qE "error: .*(‘|'|std::)($names)\b.*(not|incomplete)" "$log.try"; then echo "-include$header"; fi
  done <"$SUPPORT/headers.txt"
}

# compile SOURCE OBJECT. The precompiled standard library is quick and supplies forgotten headers.
# Where its names clash with the bot's, the bot gets only the headers that it lacks, and then the
# standard that CodinGame had in 2020.
compile() {
  rm -f "$log"
  try "$1" "$2" -include "$WARM/prelude.h" && return
  is_hopeless && return 1
  headers=
  for standard in "" $OLDER; do
    if [ -z "$standard" ] && grep -q '^#include *<bits/stdc++.h>' "$1"; then continue; fi
    until try "$1" "$2" $standard $headers; do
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
  "$COMPILER" $options $linking -s -Wl,--gc-sections "$WARM/start.o" "$@" -o "$OUT/bot" $libraries 2>"$log.link"
}

fail() {
  sed "s|$TMPDIR/[a-z0-9.()]*:||g; s|^In file included from $TMPDIR.*||; /^collect2/d" "$@" >&2
  exit 1
}

entry=$1
shift
compile "$entry" "$TMPDIR/entry.o" || fail "$log"
cat "$log" >&2
link "$TMPDIR/entry.o" && exit
[ $# -gt 0 ] || fail "$log.link"

# From an archive the linker takes only what is needed, so a stray or broken file does no harm.
count=0
: >"$log.others"
for other; do
  count=$((count + 1))
  if compile "$other" "$TMPDIR/$count.o"; then
    ar qc "$TMPDIR/others.a" "$TMPDIR/$count.o"
  else
    cat "$log" >>"$log.others"
  fi
done
if [ -e "$TMPDIR/others.a" ]; then
  link "$TMPDIR/entry.o" "$TMPDIR/others.a" && exit
fi
cat "$log.link" >>"$log.others"

# Files that were only ever merged into one may define things in headers, or lean on each other's.
for file in "$entry" "$@"; do printf '#include "%s"\n' "$PWD/$file"; done >"$TMPDIR/merged"
compile "$TMPDIR/merged" "$TMPDIR/entry.o" && link "$TMPDIR/entry.o" && exit
fail "$log.others"
