#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: demo.sh FOLDER
# Takes lookup.c on the round trip in FOLDER.  gen_annotate must be on the PATH.
# shellcheck disable=SC2016 # Commands are shown as typed, then expanded.
set -euo pipefail

mkdir -p "$1"
cp "$(dirname "$0")/lookup.c" "$1"
cd "$1"
rm -f lookup.annot

step() {
  printf '\n# %s\n' "$1"
  for command in "${@:2}"; do
    echo "\$ $command"
    eval "$command"
  done
}

step 'Build with probes, and run: the program writes lookup.annot.' \
  'gcc -O2 $(gen_annotate flags probe) lookup.c -o lookup' \
  './lookup'

step 'See which statements miss the cache and which branches mispredict.' \
  'gen_annotate report lookup.annot'

step 'Compile again, with the profile: GCC says what it does about them.' \
  'gcc -O2 $(gen_annotate flags insert lookup.annot) -fopt-info lookup.c -o lookup 2>&1 | grep annot' \
  './lookup'

step 'One command does all that for any project, and can time the result.' \
  "gen_annotate optimize --build 'gcc -O2 lookup.c -o lookup' --train ./lookup --measure ./lookup --trials=0"

printf '\nThe files are in %s.\n' "$PWD"
