# shellcheck shell=sh
need gcc gcc libc6-dev
need openssl openssl # the compilers hash with its library
from_conda 'dotnet-sdk=8'

# The compilers and the runtime are a quarter of the SDK.
cd "$WORK/conda/lib/dotnet" || exit
cp -RL --parents dotnet host shared/Microsoft.NETCore.App packs/Microsoft.NETCore.App.Ref sdk/*/Roslyn/bincore sdk/*/FSharp "$NEW"
