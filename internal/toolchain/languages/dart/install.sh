# shellcheck shell=sh
need gcc gcc libc6-dev
from_conda 'dart-sdk=3'

# The ahead-of-time compiler and its runtime are a small part of the SDK.
cd "$WORK/conda" || exit
cp -RL --parents bin/dartaotruntime bin/utils/gen_snapshot bin/snapshots/gen_kernel_aot.dart.snapshot lib/_internal/vm_platform_product.dill "$NEW"
