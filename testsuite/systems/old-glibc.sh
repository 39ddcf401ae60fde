#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: old-glibc.sh BUILD    at the top of the source tree
#
# Runs the tests of the runtime on glibc 2.28.  conda-forge has the build of
# RHEL 8's, to link against; here programs also run on it.  libprof and the
# plugin are built for it in BUILD/old-glibc, and the tool is that of BUILD.
set -euo pipefail
build=$(realpath "$1")
old=$build/old-glibc
prefix=$build/conda/old-glibc
gcc=$prefix/bin/x86_64-conda-linux-gnu-gcc
libraries=$prefix/x86_64-conda-linux-gnu/sysroot/lib64

if [[ ! -e $gcc ]]; then
  micromamba create --yes --quiet --always-copy --prefix "$prefix" \
    --channel conda-forge {gcc,gxx,gfortran}_impl_linux-64=14 gmp sysroot_linux-64=2.28
  loader="$libraries/ld-2.28.so -rpath $libraries --disable-new-dtags"
  sed -i "s|/lib64/ld-linux-x86-64.so.2|$loader|g" "$prefix"/lib/gcc/*/*/specs
fi

# If programs ran on this machine's library after all, nothing would be tested.
install -D -t "$old/bin" "$build/bin/gen_annotate"
"$gcc" -xc - -o "$old/version" <<'END'
#include <gnu/libc-version.h>
#include <stdio.h>
int main (void) { printf ("glibc %s\n", gnu_get_libc_version ()); }
END
"$old/version" | grep -x 'glibc 2.28'

settings=(--silent BUILD="$old" GCC="$gcc" CC="$gcc" CPPFLAGS='-idirafter /usr/include')
$MAKE "${settings[@]}" CXXFLAGS=-O0 libprof plugin
$MAKE "${settings[@]}" --old-file=all check-dg TESTS="${TESTS:-api/control.exp \
  builds/tls.exp data/objects.exp endings linking manners signals threads windows}"
