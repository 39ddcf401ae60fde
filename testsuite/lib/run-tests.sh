#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: run-tests.sh SUITE...    where SUITE is unit or dejagnu
#
# Runs the suites and ends with their tally.  CUnit and runtest both exit with
# 0 after some failures, so the verdict also rests on what they print.
# tests.mk sets BUILD, GCC, PLUGIN and TESTS.
set -uo pipefail

TOP=$(realpath "$(dirname "$0")/../..")
export TOP PATH=$BUILD/bin:$PATH LC_ALL=C.UTF-8
unset "${!ANNOT_@}" MAKEFLAGS MAKELEVEL
ulimit -c 0
results=$BUILD/testsuite
passed=0
failed=0
skipped=0

# tally SUITE STATUS PASSED FAILED: a suite that broke down or ran nothing
# counts as a failure.
tally() {
  ((passed += $3, failed += $4))
  if (($4 == 0 && ($2 != 0 || $3 == 0))); then
    echo "FAIL: $1 exited with status $2 after $3 tests"
    ((failed += 1))
  fi
}

unit() {
  "$results/unit-tests" | tee "$results/unit.log"
  local status=$? good bad
  read -r good bad < <(awk '$1 == "tests" { print $4, $5 }' "$results/unit.log")
  tally CUnit "$status" "${good:-0}" "${bad:-0}"
}

# chosen FIND-EXPRESSION...: the matching files among TESTS.
chosen() {
  local places
  read -ra places <<<"${TESTS:-.}"
  (cd "$TOP/testsuite/annot.dg" &&
    find "${places[@]}" -name inputs -prune -o \( "$@" \) -print) |
    sed 's|^\./||' | sort
}

# run_folder FOLDER TEST...: run those of the TESTs that are in FOLDER.
run_folder() {
  local test sources=() scripts=() out=$results/dg/$1
  for test in "${@:2}"; do
    case $test in
    "$1"/*.exp) scripts+=("${test##*/}") ;;
    "$1"/*) sources+=("$test") ;;
    esac
  done
  mkdir -p "$out"
  (cd "$out" && SOURCE_TESTS=${sources[*]} DEJAGNU=/dev/null \
    runtest --tool annot --srcdir "$TOP/testsuite" --outdir "$out" \
    source-tests.exp "${scripts[@]}" >output 2>&1)
  local status=$?
  ((status == 0)) || cat "$out/output"
  echo "$1: $(grep -c '^PASS:' "$out/annot.sum") passed"
  return $((status != 0))
}

# The folders run side by side.  Each leaves its logs in dg/FOLDER.
dejagnu() {
  local found tests
  if ! found=$(chosen -name '*.c' -o -name '*.cc' -o -name '*.f90' \
    -o -name '*.exp' -not -name source-tests.exp) || [[ ! $found ]]; then
    tally DejaGnu 1 0 0
    return
  fi
  mapfile -t tests <<<"$found"
  rm -rf "$results/dg"
  export results
  export -f run_folder
  printf '%s\n' "${tests[@]%%/*}" | uniq |
    xargs -P "$(nproc)" -I '{}' bash -c 'run_folder "$@"' - '{}' "${tests[@]}"
  local status=$? verdicts
  verdicts=$(cat "$results"/dg/*/annot.sum)
  grep '^UNSUPPORTED:' <<<"$verdicts"
  skipped=$(grep -c '^UNSUPPORTED:' <<<"$verdicts")
  tally DejaGnu "$status" "$(grep -c '^PASS:' <<<"$verdicts")" \
    "$(grep -cE '^(FAIL|XPASS|UNRESOLVED|UNTESTED|ERROR):' <<<"$verdicts")"
}

for suite; do "$suite"; done
echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0))
