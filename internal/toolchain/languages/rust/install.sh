# shellcheck shell=sh
# Builds the crates here, where there is a network and their build scripts may run. A bot's build only links them.
need gcc gcc libc6-dev
if ! rustc --version >/dev/null 2>&1; then
  # Debian 12 keeps a current compiler under another name.
  if grep -qx 'VERSION_CODENAME=bookworm' /etc/os-release; then from_apt rustc-web cargo-web; else from_apt rustc cargo; fi
fi
root=$(cd / && rustc --print sysroot)
version=$("$root/bin/rustc" --version)
[ "$(echo "$version" | cut -d . -f 2)" -ge 84 ] ||
  fail "The crates need Rust 1.84 or later, and this is $version. Use rustup, or on Debian 12: sudo apt-get install rustc-web cargo-web"
[ -x "$root/bin/cargo" ] || from_apt cargo

mkdir -p crates/src "$NEW/deps"
cd crates || exit
echo 'fn main() {}' >src/main.rs
{
  printf '[workspace]\n[package]\nname = "crates"\nversion = "1.0.0"\nedition = "2021"\nresolver = "3"\n'
  cat "$SUPPORT/crates.toml"
} >Cargo.toml
cargo() { RUSTC=$root/bin/rustc CARGO_TARGET_DIR=target "$root/bin/cargo" "$@" --color never; }
cargo build --release
find target/release/deps '(' -name '*.rlib' -o -name '*.so' ')' -exec cp -t "$NEW/deps" {} +

# Cargo's last command says which file each dependency became.
touch src/main.rs
cargo build --release --verbose 2>&1 | grep -e '--crate-name crates' |
  grep -Eo -e "--extern '?[A-Za-z0-9_]+=[^=]*\.(rlib|so)" | sed -E "s|--extern '?([^=]*)=.*/|\1 |" | sort -r >"$NEW/externs"
cargo tree --depth 1 --prefix none | sed -n '2,$ s/ v\([0-9]*\.[0-9]*\.[0-9]*\).*/ \1/p' | paste -s -d , | sed 's/,/, /g' >"$NEW/versions"
echo "$version" >"$NEW/rustc"
