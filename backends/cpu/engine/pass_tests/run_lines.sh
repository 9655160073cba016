#!/usr/bin/env bash
# Runs the "; RUN:" lines of an IR file, in which %s is the file and %t an empty folder.
set -euo pipefail

readonly file=$2
PATH=$PWD/$(dirname "$1"):$(llvm-config-22 --bindir):$PATH
commands=$(sed -n "s|%s|$file|g; s|%t|$TEST_TMPDIR|g; s|^; RUN: ||p" "$file")
[[ -n $commands ]] || { echo "$file has no RUN line." >&2 && exit 1; }
bash -euxo pipefail -c "$commands"
