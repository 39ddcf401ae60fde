#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: .ci/dist.sh BUILD NAME    at the top of the source tree
#
# Writes BUILD/NAME.tar.gz.  The same files give the same bytes, whoever packs
# them and when.  A clone gives its tracked files the date of its last commit.
# An unpacked archive has that date on its Makefile, so it packs to itself.
set -euo pipefail
export LC_ALL=C
build=$1 name=$2

mkdir -p "$build"
if [[ -e .git ]]; then
  date=$(git log -1 --format=%ct)
  list=(git ls-files -z)
else
  date=$(stat -c %Y Makefile)
  list=(find . '(' -path ./build -o -samefile "$build" ')' -prune
    -o ! -type d -printf '%P\0')
fi

"${list[@]}" | sort -z |
  tar --create --null --files-from=- --transform="s|^|$name/|S" --format=gnu \
    --numeric-owner --owner=0 --group=0 --mode=u+w,go-w,a+rX,a-s \
    --hard-dereference --mtime="@${SOURCE_DATE_EPOCH:-$date}" |
  gzip -9 --no-name >"$build/$name.tmp"
mv "$build/$name.tmp" "$build/$name.tar.gz"
echo "$build/$name.tar.gz"
