#!/bin/sh
# Under `bazel run`, refreshes docs/calls.md. Under `bazel test`, checks it.
set -eu

if [ -n "${BUILD_WORKSPACE_DIRECTORY:-}" ]; then
  cat translate/generated/calls.md >"$BUILD_WORKSPACE_DIRECTORY/docs/calls.md"
elif ! diff docs/calls.md translate/generated/calls.md; then
  echo "docs/calls.md is stale: bazel run //translate:update_calls_page"
  exit 1
fi
