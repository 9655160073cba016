#!/usr/bin/env bash
# Usage: check.sh PREFIX PYTHON
# Runs each program here under `gpurtc run`. It must succeed and print nothing.
set -euo pipefail

# The clients would otherwise reuse what an earlier gpurtc compiled.
XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME
trap 'rm -rf "$XDG_CACHE_HOME"' EXIT

status=0
for program in "$(dirname "${BASH_SOURCE[0]}")"/with_*.py; do
  if output=$("$1/bin/gpurtc" run --profile cuda -- "$2" -B "$program" 2>&1) && [[ -z $output ]]; then
    echo "PASSED ${program##*/}"
  else
    printf '%s\nFAILED %s\n' "$output" "${program##*/}"
    status=1
  fi
done
exit $status
