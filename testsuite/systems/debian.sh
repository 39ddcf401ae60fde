#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: debian.sh ARCHIVE SUITE ACCOUNT
#
# Follows the README in a fresh tree of the Debian release SUITE, which has only
# apt, make, passwd and sudo, with the sources in ARCHIVE.  ACCOUNT is root, or the name
# of a user to make.  It then builds the Debian package, which must install in a
# second fresh tree and optimise the example there.  If ARCHIVE is itself such a
# package, only that is tried.
#
# The trees come from $MIRROR, or else from where this machine's apt gets
# Debian.  mmdebstrap needs root, or user namespaces.
# shellcheck disable=SC2016 # mmdebstrap's hooks expand their own variables.
set -euo pipefail
archive=$(realpath "$1") suite=$2
export ACCOUNT=$3
unset MAKEFLAGS MAKELEVEL

mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' |
  sed -n 1p)}
if [[ ! $mirror ]]; then
  echo "error: apt knows no mirror of Debian; run 'apt-get update', or set MIRROR" >&2
  exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The trees reach the mirror as this machine does, such as through a proxy.
apt-config dump --no-empty Acquire::http Acquire::https Acquire::Check-Date \
  Acquire::Check-Valid-Until >"$work/apt.conf"

# in_fresh_tree OPTION...
in_fresh_tree() {
  mmdebstrap --variant=apt --format=null --aptopt="$work/apt.conf" "$@" \
    "$suite" /dev/null "$mirror"
}

# A hook that runs the COMMAND in the tree, as ACCOUNT does after logging in.
# mmdebstrap's settings for apt do not reach it.
as_account() {
  echo "chroot \"\$1\" runuser --login \"\$ACCOUNT\" --command '$1' </dev/null"
}

make_account='[ "$ACCOUNT" = root ] || {
  chroot "$1" useradd --create-home --shell /bin/bash "$ACCOUNT" &&
    echo "$ACCOUNT ALL=(ALL) NOPASSWD: ALL" >"$1/etc/sudoers.d/annot"; }'

package=$work/annot.deb
[[ $archive == *.deb ]] && package=$archive

[[ $archive == *.deb ]] || in_fresh_tree --include=make,passwd,sudo \
  --customize-hook="$make_account" \
  --customize-hook="upload '$archive' /annot.tar.gz" \
  --customize-hook="$(as_account 'tar -xf /annot.tar.gz && mv annot-* annot')" \
  --customize-hook="$(as_account 'cd annot && make demo')" \
  --customize-hook="$(as_account 'cd annot && make check')" \
  --customize-hook="$(as_account 'cd annot && make deb && cp build/*.deb /tmp/annot.deb')" \
  --customize-hook="download /tmp/annot.deb '$package'"

# The example must get a prefetch, and keep its output.
optimize='cp /usr/share/doc/annot/doc/examples/lookup.c . &&
  gcc -O2 lookup.c -o plain &&
  gen_annotate optimize --build "gcc -O2 lookup.c -o lookup" --train ./lookup &&
  objdump -d lookup | grep prefetch &&
  diff <(./plain) <(./lookup)'

in_fresh_tree --include=passwd,sudo \
  --customize-hook="$make_account" \
  --customize-hook="upload '$package' /annot.deb" \
  --customize-hook="$(as_account 'sudo apt-get -qq update &&
    sudo DEBIAN_FRONTEND=noninteractive apt-get -qq install /annot.deb >/dev/null')" \
  --customize-hook="$(as_account "$optimize")"

echo "$suite, as $ACCOUNT: passed"
