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

IFS=:
set -f
for folder in $PATH; do
  # Another copy of this script would come back here.
  [ -x "$folder/$name" ] && [ ! -e "$(dirname "$(readlink -f "$folder/$name")")/mcc" ] && exec "$folder/$name" "$@"
done
exec "$bin/../../libexec/gpurtc-clang" "--driver-mode=$mode" "$@"
