# shellcheck shell=sh disable=SC2086,SC1091 # options are split into words on purpose
. "$SUPPORT/environment.sh"

# The go command must be able to add to its cache, so it gets a tree of links into the shared one.
export GOCACHE="$TMPDIR/cache"
cp -Rs "$WARM/cache" "$GOCACHE"
rm -f "$GOCACHE/trim.txt"

build() {
  module=$(mktemp -d)
  "$WARM/stage" "$module" "$@" && (cd "$module" && "$GO" mod init bot 2>/dev/null && "$GO" build $FLAGS -o "$OUT/bot" .)
}

build package "$@" 2>"$TMPDIR/log" && exit
# The rest of the folder may be older versions, or the sources that the entry point was merged from.
if [ $# -gt 1 ]; then
  build alone "$@" 2>"$TMPDIR/alone" && exit
  if grep -q 'redeclared' "$TMPDIR/log"; then mv "$TMPDIR/alone" "$TMPDIR/log"; fi
fi
sed '/^# bot/d; s|^[./]*/src/||' "$TMPDIR/log" >&2
exit 1
