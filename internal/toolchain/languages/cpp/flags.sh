# shellcheck shell=sh
# Splits $FLAGS into $options for the compiler and $libraries for the linker.

# CodinGame does not optimise unless a pragma asks, so its bots get away with things that -O2 punishes.
# The two sanitizer options have one effect here: a function that lacks its return statement returns.
options="-fwrapv -fno-strict-aliasing -fsanitize=unreachable -fsanitize-undefined-trap-on-error"
options="$options -fmax-errors=20 -fdiagnostics-color=never -pipe"
libraries=
for flag in $FLAGS; do
  case $flag in
  -l*) libraries="$libraries $flag" ;;
  *) options="$options $flag" ;;
  esac
done
