#!/usr/bin/env bash
# Usage: install.sh BUILT_PREFIX DESTINATION
# Copies a built tree, with the libraries and licences that go with it.
set -euo pipefail

readonly built=$1 destination=$2

# What NOTICE lists, by the Debian package that has its licence.
declare -rA LICENCES=(
  [llvm]=llvm-22-dev [libclc]=libclc-22 [boost]='libboost-context[0-9]*-dev'
  [abseil]=libabsl-dev [yaml-cpp]=libyaml-cpp-dev [cli11]=libcli11-dev
  [lz4]=liblz4-dev [openblas]=libopenblas64-pthread-dev [scipy]=python3-scipy
)

# File by file, so that whatever else the destination holds stays as it is.
programs=()
while IFS= read -r -d '' path; do
  if [[ -L $built/$path ]]; then
    ln -sfn "$(readlink "$built/$path")" "$destination/$path"
  elif [[ -d $built/$path ]]; then
    mkdir -p "$destination/$path"
  elif [[ /$path =~ /(bin|lib|libexec)/[^/]*$ ]]; then
    install -m 755 "$built/$path" "$destination/$path"
    [[ $path == sdk* || $path == *.a ]] || programs+=("$built/$path")
  else
    install -m 644 "$built/$path" "$destination/$path"
  fi
done < <(find "$built/" -mindepth 1 -printf '%P\0')

# Other distributions lack these libraries, or have other versions of them.
while read -r path; do
  install -m 755 -t "$destination/lib" "$path"
  patchelf --set-rpath "\$ORIGIN" "$destination/lib/${path##*/}"
done < <(ldd "${programs[@]}" |
  awk '$1 ~ /^lib(absl_|yaml-cpp)/ { print $3 }' | sort -u)

for name in "${!LICENCES[@]}"; do
  if path=$(compgen -G "/usr/share/doc/${LICENCES[$name]}/copyright" | tail -n 1); then
    install -D -m 644 "$path" "$destination/share/doc/gpurtc/licenses/$name"
  else
    echo "Found no licence for $name. Add it before you pass this copy on." >&2
  fi
done
