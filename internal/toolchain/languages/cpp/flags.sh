# shellcheck shell=sh
# Splits $FLAGS into $options for the compiler and $libraries for the linker.

# CodinGame does not optimise unless a pragma asks, so its bots get away with things that -O2 punishes.
# The two sanitizer options have one effect here: a function that lacks its return statement returns.
options="-fwrapv -fno-strict-aliasing -fsanitize=unreachable -fsanitize-undefined-trap-on-error"
# Some distributions harden by default, which ends bots that run elsewhere and touches all of a large local array.
options="$options -U_FORTIFY_SOURCE -D_GLIBCXX_NO_ASSERTIONS -fno-stack-protector -fno-stack-clash-protection"
# Contestants keep what is meant for home under #ifndef ONLINE_JUDGE. The build script looks for the warning.
options="$options -DONLINE_JUDGE -Wreturn-type -fmax-errors=20 -fdiagnostics-color=never -pipe"
# From version 15, a slip in a template that is never used is an error.
if [ -e "$WARM/checks-template-bodies" ]; then options="$options -Wno-template-body"; fi
libraries=
for flag in $FLAGS; do
  case $flag in
  -l*) libraries="$libraries $flag" ;;
  *) options="$options $flag" ;;
  esac
done
