#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: make-pages.sh GEN_ANNOTATE FOLDER
# Writes a man page for the tool and for each subcommand, all from --help.
set -eu
tool=$1 folder=$2
version=$("$tool" --version)
subcommands=$("$tool" --help | sed -n '/^Example/q; s/^  \([a-z]\)/\1/p')

# page NAME SUMMARY SEE-ALSO [SUBCOMMAND]
page() {
  "$tool" ${4:+"$4"} --help |
    awk -f "$(dirname "$0")/from-help.awk" -v name="$1" -v summary="$2" \
      -v see_also="$3" -v version="${version##* }" >"$folder/$1.1"
}

mkdir -p "$folder"
rm -f "$folder"/gen_annotate*.1
echo "$subcommands" | while read -r name summary; do
  page "gen_annotate-$name" "$summary" 'gen_annotate(1)' "$name"
done
page gen_annotate 'profile cache misses and mispredictions, and tell GCC' \
  "$(echo "$subcommands" | awk '{ printf "gen_annotate-%s(1), ", $1 }')gcc(1)"
