# shellcheck shell=sh disable=SC2086 # options are split into words on purpose
# Reads what it needs of Cargo.toml by itself: cargo would run build.rs and look for a registry.
read -r linking <"$WARM/linking"

# field MANIFEST SECTION KEY prints a string from a Cargo.toml.
field() {
  [ ! -f "$1" ] || sed -n "/^\[$2\]/,/^\[/ s/^ *$3 *= *[\"']\([^\"']*\).*/\1/p" "$1" | head -n 1
}

# compile MANIFEST LOG ARGUMENT... tries the manifest's edition, then the others, and logs the first.
compile() (
  manifest=$1 log=$2 tried=
  shift 2
  for edition in $(field "$manifest" package edition | grep -x '[0-9]*') 2021 2018 2015 2024; do
    case $tried in *$edition*) continue ;; esac
    "$RUSTC" $FLAGS $linking --edition "$edition" --cap-lints allow --color never -L "$TMPDIR" "$@" 2>"$log.try" && exit
    [ -n "$tried" ] || cp "$log.try" "$log"
    tried="$tried $edition"
  done
  exit 1
)

# crates FOLDER DEPTH builds the libraries that a package names by path, and its own, and prints the
# options that link them. One that fails matters only if the bot uses it.
crates() (
  manifest=$1/Cargo.toml
  externs=
  [ -f "$manifest" ] || exit 0
  sed -n '/^\[dependencies/,/^\[[^d]/ s/.*\bpath *= *"\([^"]*\)".*/\1/p' "$manifest" >"$TMPDIR/paths$2"
  while [ "${#2}" -lt 5 ] && read -r path; do
    externs="$externs $(crates "$1/$path" "x$2")"
  done <"$TMPDIR/paths$2"
  name=$({ field "$manifest" lib name && field "$manifest" package name; } | head -n 1 | tr -c '[:alnum:]\n' _)
  root=$(field "$manifest" lib path)
  root=${1#./}/${root:-src/lib.rs}
  if [ -n "$name" ] && [ -f "$root" ] && [ "${root#./}" != "$entry" ] && grep -rqw --include='*.rs' "$name" .; then
    if [ -e "$TMPDIR/lib$name.rlib" ] ||
      compile "$manifest" "$TMPDIR/log.$name" $externs --crate-type rlib --crate-name "$name" --out-dir "$TMPDIR" "${root#./}"; then
      externs="$externs --extern=$name"
    else
      cat "$TMPDIR/log.$name" >>"$TMPDIR/libraries"
    fi
  fi
  echo "$externs"
)

entry=$1
package=$(dirname "./$entry")
while [ "$package" != . ] && [ ! -f "$package/Cargo.toml" ]; do package=$(dirname "$package"); done

# crate_of FILE prints the name in libNAME-HASH.rlib.
crate_of() {
  set -- "${1#lib}"
  echo "${1%-*}"
}

# installed [ALIAS] prints the options that link the installed crates that the bot names, with the
# older version called ALIAS in place of the main one.
installed() (
  echo "-Ldependency=$CRATES/deps"
  taken=
  while read -r alias file; do
    name=$(crate_of "$file")
    [ "$alias" = "$name" ] || [ "$alias" = "${1:-}" ] || continue
    case "$taken" in *" $name "*) continue ;; esac
    taken="$taken $name "
    if grep -rqw "$name" .; then echo "--extern=$name=$CRATES/deps/$file"; fi
  done <"$CRATE_LIST"
)

# older prints the aliases of the older versions of the crates that the bot names.
older() {
  while read -r alias file; do
    name=$(crate_of "$file")
    if [ "$alias" != "$name" ] && grep -rqw "$name" .; then echo "$alias"; fi
  done <"$CRATE_LIST"
}

# build OPTION... keeps the log with the fewest errors, which is of the versions that the bot was written for.
build() {
  rm -f "$TMPDIR"/lib*.rlib "$TMPDIR/libraries"
  linking="$static $*"
  externs=$(crates "$package" "")
  compile "$package/Cargo.toml" "$TMPDIR/own" $externs --crate-type bin --crate-name bot -o "$OUT/bot" "$entry" && exit
  touch "$TMPDIR/libraries"
  cat "$TMPDIR/libraries" "$TMPDIR/own" >"$TMPDIR/latest"
  if [ ! -e "$TMPDIR/log" ] || [ "$(grep -c '^error' "$TMPDIR/latest")" -lt "$(grep -c '^error' "$TMPDIR/log")" ]; then
    mv "$TMPDIR/latest" "$TMPDIR/log"
  fi
}

lacks_crate() { grep -q 'E0432\|E0433\|E0463' "$TMPDIR/log"; }

# First without them: a crate called time or libc can clash with a name that the bot imports.
static=$linking
build
if [ -n "${CRATES:-}" ] && lacks_crate; then
  rm "$TMPDIR/log"
  for alias in "" $(older); do
    # shellcheck disable=SC2046
    build $(installed "$alias")
  done
fi

sed '/cargo add/d' "$TMPDIR/log" >&2
if lacks_crate && [ -n "${CRATES:-}" ]; then
  echo "note: no crate is downloaded. Beside the bot's own files, builds have $(cat "$CRATES/versions")" >&2
elif lacks_crate; then
  echo "note: no crate is downloaded, and this machine has none: \`botarena install rust\` adds rand and others" >&2
fi
exit 1
