#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: check-needs.sh libraries CC      before any C is compiled
#        check-needs.sh plugin CXX GCC    before the plugin is
#
# Stops with advice if the build lacks something.  CC, CXX and GCC are commands
# for the shell.
set -uo pipefail
packages=$(dirname "$0")/install-packages
newer_gcc="on RHEL 8, install gcc-toolset-14 and run 'scl enable gcc-toolset-14 bash'"

fail() {
  echo "error: $*" >&2
  exit 1
}

# accepts COMPILER LANGUAGE LINE...
accepts() {
  printf '%s\n' "${@:3}" | sh -c "$1 -x$2 -E -" &>/dev/null
}

# holds COMPILER LANGUAGE CONDITION, which is for the preprocessor.
holds() {
  accepts "$1" "$2" '#include <limits.h>' "#if !($3)" '#error' '#endif'
}

# lacks COMPILER HEADER PACKAGE
lacks() {
  fail "'${1%% *}' is missing or cannot find $2;" \
    "install the package $("$packages" --name "$3"), or let 'make demo' do it"
}

# require COMPILER LANGUAGE HEADER PACKAGE
require() {
  accepts "$1" "$2" "#include <$3>" || lacks "$1" "$3" "$4"
}

libraries() {
  require "$1" c stdio.h build-essential
  holds "$1" c '__GLIBC__ * 100 + __GLIBC_MINOR__ >= 228' ||
    fail "annot needs glibc 2.28 or later, and '${1%% *}' compiles for an older" \
      "one or for another C library, such as musl; build on a system with glibc"
  holds "$1" c '__GNUC__ >= 11 || __clang__' ||
    fail "annot needs GCC 11 or later, and '${1%% *}' is older; $newer_gcc"
  require "$1" c jansson.h libjansson-dev
  require "$1" c gelf.h libelf-dev
  require "$1" c elfutils/libdwfl.h libdw-dev
  require "$1" c xxhash.h libxxhash-dev
  accepts "$1" c '#include <libiberty/demangle.h>' ||
    require "$1" c demangle.h libiberty-dev
}

plugin() {
  local version
  version=$(sh -c "$2 -dumpfullversion" 2>/dev/null) ||
    fail "'$2' is missing or is not GCC; name a compiler with 'make GCC=COMMAND'"
  ((${version%%.*} >= 11)) ||
    fail "annot needs GCC 11 or later, and '$2' is $version; $newer_gcc"
  require "$1" c++ cstdio g++
  require "$1" c++ gmp.h libgmp-dev
  local missing
  missing=$("$packages" --plugin "$2")
  [[ ! $missing ]] || lacks "$2" plugin-version.h "$missing"
}

case $1 in
libraries) libraries "$2" ;;
plugin) plugin "$2" "$3" ;;
esac
