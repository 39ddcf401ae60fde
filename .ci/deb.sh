#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: .ci/deb.sh BUILD VERSION    at the top of the source tree
#
# Builds annot in BUILD/deb with the flags of dpkg-buildflags, and writes
# BUILD/annot_VERSION_ARCHITECTURE.deb.  The Makefile sets MAKE and GCC.
set -euo pipefail
umask 022
build=$1 version=$2
work=$build/deb
root=$work/debian/annot

# The plugin fits one build of GCC, so it takes that version of the package.
driver=$(realpath "$(command -v "$GCC")")
compiler=$(dpkg-query --search "$driver" 2>/dev/null | cut -d: -f1) || {
  echo "error: $driver is from no Debian package, so none can depend on it;" \
    "use 'make install'" >&2
  exit 1
}
# shellcheck disable=SC2016 # dpkg expands these.
needs=$(dpkg-query -Wf '${Package} (= ${Version})' "$compiler")
[[ $GCC != gcc ]] || needs+=", gcc"

rm -rf "$work/debian"
eval "$(dpkg-buildflags --export=sh)"
$MAKE --silent install BUILD="$work" GCC="$GCC" DESTDIR="$root" PREFIX=/usr
mapfile -t binaries < <(cd "$work" &&
  find debian/annot -type f \( -name gen_annotate -o -name '*.so' \))
(cd "$work" && strip --strip-debug "${binaries[@]}" debian/annot/usr/lib/*.a)
gzip -9 --no-name "$root"/usr/share/man/man1/*
cat COPYING COPYING.MIT >"$root/usr/share/doc/annot/copyright"

# dpkg-shlibdeps wants a control file, and warns of the plugin's calls of GCC.
touch "$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O --warnings=0 "${binaries[@]}")

architecture=$(dpkg --print-architecture)
mkdir "$root/DEBIAN"
cat >"$root/DEBIAN/control" <<END
Package: annot
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-annot} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: $needs, libc6-dev, ${libraries#*=}
Suggests: g++, gfortran, linux-perf
Section: devel
Priority: optional
Description: cache misses and branch mispredictions by statement, for GCC
 annot tells which statement misses the cache and which branch mispredicts,
 and hands those counts back to GCC, which makes the program faster.
END

package=$build/annot_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "$package"
