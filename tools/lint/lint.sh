#!/usr/bin/env bash
# Runs every linter on the given files or folders, or on the whole project.
# `./dev lint` installs the linters and calls this.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."

list_files() {
  if [[ -e .git ]] && git rev-parse 2>/dev/null; then
    git ls-files --cached --others --exclude-standard --deduplicate -- "$@"
  else
    find "${@:-.}" -type f -exec realpath --relative-to=. {} +
  fi
}

formatted=() tidied=() shell=() python=() typed=()
listing=$(list_files "$@")
[[ -n $listing ]] || { echo "lint: no files match: $*" >&2 && exit 2; }
while IFS= read -r file; do
  [[ -f $file ]] || continue
  case $file in
  # Their first comment is data, and their results were recorded from this text.
  tests/conformance/kernels/cases/*) ;;
  *.c | *.cc | *.cpp) formatted+=("$file") tidied+=("$file") ;;
  *.h | translate/*.hpp | *.cu | *.cuh) formatted+=("$file") ;;
  *.sh | dev | .ci/run) shell+=("$file") ;;
  tests/*.py | *_test.py) python+=("$file") ;;
  *.py) python+=("$file") typed+=("$file") ;;
  esac
done <<<"$listing"

failed=()
# check NAME COUNT COMMAND...: runs the command unless it has no files.
check() {
  (($2 > 0)) || return 0
  echo "lint: $1 on $2 files" >&2
  "${@:3}" || failed+=("$1")
}

# Headers are checked through the files that include them.
groups=$(IFS=, && echo "${tidied[*]/#/tidy:}")
check clang-format ${#formatted[@]} clang-format-22 --dry-run -Werror "${formatted[@]}"
check ShellCheck ${#shell[@]} shellcheck "${shell[@]}"
check flake8 ${#python[@]} /usr/bin/python3 -m flake8 "${python[@]}"
check mypy ${#typed[@]} /usr/bin/python3 -m mypy --strict --explicit-package-bases "${typed[@]}"
check clang-tidy ${#tidied[@]} bazel build --keep_going --show_result=0 //... \
  --aspects=//tools/lint:clang_tidy.bzl%clang_tidy --output_groups="$groups"

if ((${#failed[@]} > 0)); then
  echo "lint: failed: ${failed[*]}" >&2
  exit 1
fi
echo "lint: passed" >&2
