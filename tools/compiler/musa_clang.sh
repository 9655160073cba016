#!/bin/sh
# MUSA's clang and clang++, which build systems take from the SDK's bin folder. That folder is on the PATH of every
# vendor's users, so for anything but MUSA this runs the Clang that it hides, or else gpurtc's own.
set -eu
self=$(readlink -f "$0")
bin=$(dirname "$self")
case $0 in
  *++) name=clang++ mode=g++ ;;
  *) name=clang mode=gcc ;;
esac

previous=
for argument; do
  case $previous/$argument in
    -x/musa | */-xmusa | */-mtgpu | */--musa-path=* | *.mu) exec "$bin/mcc" "$@" ;;
  esac
  previous=$argument
done

# A wrapper such as ccache searches PATH again, and must not come back to any copy of this script.
IFS=:
set -f
others=
for folder in $PATH; do
  [ -e "$folder/$name" ] && [ -e "$(dirname "$(readlink -f "$folder/$name")")/mcc" ] || others=$others:$folder
done
if hidden=$(PATH=${others#:} && command -v "$name"); then
  PATH=${others#:} exec "$hidden" "$@"
fi
exec "$bin/../../libexec/gpurtc-clang" "--driver-mode=$mode" "$@"
