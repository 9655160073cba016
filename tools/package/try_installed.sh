#!/usr/bin/env bash
# Usage: try_installed.sh GPURTC
# The part of clean_root.sh that runs in the root, beside its sources.
set -euo pipefail

readonly gpurtc=$1
here=$(dirname "${BASH_SOURCE[0]}")
cd "$(mktemp -d)"

# expect STATUS PATTERN COMMAND...
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  if [[ $status != "$1" || ! $output =~ $2 ]]; then
    echo "FAILED, with status $status: ${*:3}"$'\n'"$output"
    exit 1
  fi
  echo "ok: ${*:3}"
}

expect 1 '^$' grep -E '^Package: .*(llvm|clang|absl|yaml|cuda)' /var/lib/dpkg/status
echo '__global__ void fill(float* p) { p[threadIdx.x] = sinf(1); }' >fill.cu
expect 0 '^gpurtc [0-9]' "$gpurtc" --version
expect 0 'gfx906' "$gpurtc" profiles
expect 0 '\.entry' "$gpurtc" compile --ptx fill.cu
expect 0 '^$' "$gpurtc" run -- g++ "$here/nvrtc_transpose.cc" -lnvrtc -lcuda -o transpose
for profile in cuda ppu musa dcu rocm; do
  expect 0 ': correct$' "$gpurtc" run --profile "$profile" -- ./transpose
done
expect 1 'hip' "$gpurtc" conform --apis cuda,hip --only option:
while read -r compiler language prefix option; do
  expect 0 '^$' "$gpurtc" run -- "$compiler" -x "$language" "$option" "-DAPI(name)=$prefix##name" "$here/language.cu"
  expect 0 '^42 24 6 ' ./a.out
done <<<$'nvcc cu cuda --extended-lambda\nhipcc hip hip -O2\nmcc musa musa -O2\nhgcc hg hggc -O2'
expect 2 'Install Clang 22' "$gpurtc" pto lint fill.cu
