#!/bin/sh
# Usage: check_kernels_test.sh ENGINE CHECK_KERNELS_ARGUMENTS...
set -eu

export GPURTC_ENGINE="$1"
shift
unset GPURTC_DATA_DIR
exec python3 tests/conformance/kernels/check_kernels.py \
  --lib-dir prefix/sdk/lib --jobs 2 "$@"
