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

dejagnu() {
  local sources scripts summary=$results/annot.sum
  if ! sources=$(chosen -name '*.c' -o -name '*.cc' -o -name '*.f90'); then
    tally DejaGnu 1 0 0
    return
  fi
  mapfile -t scripts < <(chosen -name '*.exp' -not -name source-tests.exp)
  mkdir -p "$results"
  rm -f "$summary"
  (cd "$results" && SOURCE_TESTS=$sources DEJAGNU=/dev/null \
    runtest --tool annot --srcdir "$TOP/testsuite" --outdir "$results" \
    source-tests.exp "${scripts[@]##*/}")
  tally DejaGnu $? "$(grep -c '^PASS:' "$summary")" \
    "$(grep -cE '^(FAIL|XPASS|UNRESOLVED|UNTESTED|ERROR):' "$summary")"
}

for suite; do "$suite"; done
echo "$passed passed, $failed failed"
((failed == 0))
