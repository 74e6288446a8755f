# shellcheck shell=sh disable=SC2086,SC2154,SC1091 # options are split into words on purpose
if "$COMPILER" -Werror -Wtemplate-body -x "$DIALECT" -fsyntax-only /dev/null 2>/dev/null; then : >checks-template-bodies; fi
. "$SUPPORT/flags.sh"

cp "$SUPPORT/prelude.h" .
"$COMPILER" $options -x "$DIALECT-header" prelude.h -o prelude.h.gch
"$COMPILER" -O2 -x "$DIALECT" -c "$SUPPORT/start.c.txt" -o start.o
# From an archive, this is linked only into the bots that call for it.
"$COMPILER" -O2 -x "$DIALECT" -c "$SUPPORT/unsynced.cpp.txt" -o unsynced.o
ar qc unsynced.a unsynced.o

# A static program starts sooner and runs on workers without this compiler; gold links it sooner.
echo 'int main() { return 0; }' >empty
for linking in "-static -fuse-ld=gold" -static ""; do
  if "$COMPILER" $linking -x "$DIALECT" empty -o trial $libraries && ./trial; then break; fi
done
echo "$linking" >linking
rm empty trial unsynced.o
