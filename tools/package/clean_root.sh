#!/usr/bin/env bash
# Usage, as root: clean_root.sh TARBALL DEB
# Tries both packages on a minimal Debian 12 with g++, made with debootstrap.
set -euo pipefail

readonly tarball=$1 deb=$2
checkout=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..
root=$(mktemp -d)
readonly checkout root
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

# Its mounts end with it.
inside() {
  unshare --mount --pid --fork --root="$root" --mount-proc \
    /usr/bin/env -i PATH=/usr/sbin:/usr/bin HOME=/tmp "$@"
}

debootstrap --variant=minbase --include=g++ bookworm "$root" >/dev/null
mkdir "$root/try" "$root/srv/unpacked"
cp "$tarball" "$root/try/gpurtc.tar.gz"
cp "$deb" "$root/try/gpurtc.deb"
cp "$checkout/tools/package/try_installed.sh" "$checkout"/examples/{nvrtc_transpose.cc,check.h} \
  "$checkout/tests/single_source/language.cu" "$root/try"
inside tar -C /srv/unpacked --strip-components=1 -xf /try/gpurtc.tar.gz
mv "$root/srv/unpacked" "$root/srv/moved"

echo "== The tarball"
inside setpriv --reuid=nobody /try/try_installed.sh /srv/moved/bin/gpurtc
rm -r "$root/srv/moved"
echo "== The Debian package"
inside dpkg --install /try/gpurtc.deb
inside setpriv --reuid=nobody /try/try_installed.sh gpurtc
inside dpkg --purge gpurtc
[[ ! -e $root/opt/gpurtc && ! -L $root/usr/bin/gpurtc ]]
echo "Both packages work."
