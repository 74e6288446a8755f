# shellcheck shell=sh
# The compilers are called directly: MSBuild is slow, wants a network, and runs what a project tells it to.
# shellcheck source=/dev/null
. "$SUPPORT/common.sh"

dotnet() {
  LD_PRELOAD=$WARM/noproc.so DOTNET_EnableDiagnostics=0 DOTNET_EnableWriteXorExecute=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
    DOTNET_TieredPGO=0 DOTNET_gcServer=0 DOTNET_gcConcurrent=0 DOTNET_GCgen0size=4000000 DOTNET_GCHeapHardLimit=30000000 "$DOTNET" "$@"
}

# references prints a compiler's options for the standard library, one a line.
references() { printf -- '-r:"%s"\n' "$REFERENCES"/*.dll; }

# runtime_config prints what NAME.dll needs beside it, as NAME.runtimeconfig.json.
runtime_config() {
  printf '{"runtimeOptions": {"rollForward": "Major", "framework": {"name": "Microsoft.NETCore.App", "version": "%s.0.0"}}}\n' "$MAJOR"
}

# finish adds what $OUT/bot.dll needs to start.
finish() {
  runtime_config >"$OUT/bot.runtimeconfig.json"
  cp "$WARM/noproc.so" "$OUT"
}
