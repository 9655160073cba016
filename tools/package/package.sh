#!/usr/bin/env bash
# Usage: package.sh BUILT_PREFIX FOLDER [COMPRESSION_LEVEL]
# Writes a tarball and a Debian package into the folder, and prints their paths.
set -euo pipefail
umask 022

readonly built=$1 folder=$2 level=${3:-}
readonly HOME_IN_DEB=/opt/gpurtc
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
readonly root=$scratch/root tree=$scratch/root$HOME_IN_DEB

version=$("$built/bin/gpurtc" --version)
version=${version##* }
readonly name=gpurtc-$version

# A build runs on the C and C++ libraries that it was made with, or later ones.
at_least() { echo "$1 (>= $(dpkg-query -W -f '${source:Upstream-Version}' "$1:amd64"))"; }

link() {
  mkdir -p "$root${1%/*}"
  ln -s "$HOME_IN_DEB/$2" "$root$1"
}

mkdir -p "$tree" "$folder"
"$(dirname "${BASH_SOURCE[0]}")/../install/install.sh" "$built" "$tree"

tar -C "$tree/.." --sort=name --owner=0 --group=0 --numeric-owner \
  --transform "s|^gpurtc|$name|S" -c gpurtc |
  gzip -n "-${level:-6}" >"$scratch/$name-linux-x86_64.tar.gz"

# Only gpurtc's own names go where the system looks. CMake searches /opt itself.
link /usr/bin/gpurtc bin/gpurtc
link /usr/share/bash-completion/completions/gpurtc share/bash-completion/completions/gpurtc
mkdir -p "$root"/{DEBIAN,usr/share/pkgconfig,usr/share/doc/gpurtc}
sed "s|^prefix=.*|prefix=$HOME_IN_DEB|" "$tree/lib/pkgconfig/gpurtc.pc" \
  >"$root/usr/share/pkgconfig/gpurtc.pc"
cat "$tree"/share/doc/gpurtc/{NOTICE,LICENSE} >"$root/usr/share/doc/gpurtc/copyright"
cat >"$root/DEBIAN/control" <<END
Package: gpurtc
Version: $version
Architecture: amd64
Maintainer: The gpurtc project
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: $(at_least libc6), $(at_least libstdc++6), libgcc-s1, libzstd1, zlib1g
Recommends: g++
Suggests: clang-22
Section: devel
Priority: optional
Description: run CUDA, HIP, MUSA and PPU code on simulated devices
 gpurtc stands in for four vendors' run-time compilers, drivers and runtimes,
 and runs their kernels on the CPU. It needs no GPU and no vendor toolkit.
 Its nvcc, hipcc, mcc and hgcc also need g++, and gpurtc pto needs clang-22.
END
dpkg-deb --root-owner-group -Zzstd "-z${level:-12}" --build "$root" \
  "$scratch/gpurtc_${version}_amd64.deb" >/dev/null

# Last, so that a failure leaves no half-written package.
for file in "$scratch"/*.{tar.gz,deb}; do
  mv "$file" "$folder"
  echo "$folder/${file##*/}"
done
