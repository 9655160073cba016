#!/bin/sh
# Usage: check_kernels_test.sh ENGINE CHECK_KERNELS_ARGUMENTS...
set -eu

export GPURTC_ENGINE="$1"
shift
case "$*" in *"--toolkit /usr/local/cuda"*)
  if [ ! -d /usr/local/cuda/include/cccl ]; then
    exec tools/testing/skip.sh "There is no CUDA 13 toolkit in /usr/local/cuda."
  fi
  ;;
esac
unset GPURTC_DATA_DIR
exec python3 tests/conformance/kernels/check_kernels.py \
  --api nvrtc --lib-dir prefix/sdk/lib --jobs 2 "$@"
