#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: stress.sh csmith COUNT [SEED]   random programs, from SEED (1) upwards
#        stress.sh torture [TEST...]     GCC's own tests, such as ieee/inf-1.c
#        stress.sh units FILE...         one program of several units
#
# Builds each program plain, probed, sampling, with its own profile inserted, and
# with the false ones of hostile-profile.sh.  The program must print the same and end the
# same each time.  The compiler must say the same, unless it optimises.  One that
# does not build, succeed and repeat itself when plain is skipped, and does not
# go towards COUNT.  The last lines count the changes of each kind.
#
# gen_annotate must be on the PATH.  From the environment:
#   GCC       the compiler; gcc by default
#   JOBS      how many programs to try at once; by default, one for each core
#   FLAGS     for every build; -O2 by default
#   KINDS     the builds besides plain and probed; by default all of sampling,
#             inserted, misses, mispredicts and random
#   TORTURE   the folder gcc.c-torture/execute; by default it is unpacked for
#             the run from Debian's source of gcc, such as gcc-12-source
set -uo pipefail
export LC_ALL=C
unset ANNOT_FILE
ulimit -c 0

gcc=${GCC:-gcc}
read -ra flags <<<"${FLAGS:--O2}"
read -ra kinds <<<"${KINDS-sampling inserted misses mispredicts random}"
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
work=$(mktemp -d) || exit 2
most_running=${JOBS:-$(nproc)}
started=0 running=0 same=0 skipped=0 failed=0

# The statuses with which the trial of a program ends.  Any other is a failure.
is_same=0 is_skipped=77

# A random program that needs more than this is most likely in an endless loop.
plain_cpu_seconds=1
other_cpu_seconds=300

# build KIND ANNOT-FLAGS ARGUMENT...: make the program KIND, and leave the
# compiler's messages in KIND.said, less the names of its temporary files and
# the addresses in the linker's.
build() {
  local annot
  read -ra annot <<<"$2"
  "$gcc" -pipe "${flags[@]}" "${annot[@]}" "${@:3}" -o "$1" -lm 2>&1 |
    sed -E 's/cc\w{6}\.//g; s/\+0x\w+//g' >"$1.said"
}

# run KIND SECONDS: leave what the program prints in KIND.did.
run() {
  (ulimit -t "$2" && "./$1"; exit) </dev/null >"$1.did" 2>&1
}

# Whether the plain program succeeds, and prints the same a second time.
is_steady() {
  run plain $plain_cpu_seconds && mv plain.did first.did &&
    run plain $other_cpu_seconds && cmp -s {plain,first}.did
}

# check KIND ANNOT-FLAGS ARGUMENT...: print how KIND differs from plain.
check() {
  if ! build "$@"; then
    echo "the $1 build fails"
  elif [[ $1 =~ probed|sampling ]] && ! cmp -s {plain,"$1"}.said; then
    echo "the $1 build has other diagnostics"
  elif ! run "$1" $other_cpu_seconds; then
    echo "the $1 program fails"
  elif ! cmp -s {plain,"$1"}.did; then
    echo "the $1 program prints something else"
  else
    return 0
  fi
  return 1
}

# check_inserted KIND ARGUMENT...: the same, with the profile KIND.annot.
check_inserted() {
  local insert
  insert=$(gen_annotate flags insert "$1.annot" --gcc="$gcc") || insert=--no-profile
  check "$1" "$insert ${limits-} -fplugin-arg-annot-decisions=$work/decisions" "${@:2}"
}

check_all() {
  local kind
  check probed "$probe" "$@" || return
  for kind in "${kinds[@]}"; do
    case $kind in
    sampling) check sampling "$probe -fplugin-arg-annot-sample" "$@" ;;
    inserted) cp {probed,inserted}.annot && check_inserted inserted "$@" ;;
    *) "$here/hostile-profile.sh" "$kind" probed.annot $started >"$kind.annot" &&
      check_inserted "$kind" "$@" ;;
    esac || return
  done
}

# compare NAME ARGUMENT...: try the program that the compiler makes of the
# arguments, in the current folder.
compare() {
  local problem
  build plain '' "${@:2}" && is_steady || return $is_skipped
  problem=$(check_all "${@:2}") && return $is_same
  echo "FAIL: $1: $problem; see $PWD"
  return 1
}

# Wait for any one trial, and count it.
finish_one() {
  local status
  read -r status <&"$statuses"
  ((running -= 1))
  case $status in
  "$is_same") ((same += 1)) ;;
  "$is_skipped") ((skipped += 1)) ;;
  *) ((failed += 1)) ;;
  esac
}

# start COMMAND...: run a trial in the background, once a core is free.  It has
# a folder of its own, which is kept if it fails.
start() {
  ((running < most_running)) || finish_one
  ((started += 1, running += 1))
  {
    (mkdir $started && cd $started && "$@")
    local status=$?
    ((status == is_same || status == is_skipped)) && rm -r $started
    echo $status >&"$statuses"
  } &
}

# These options keep a program to about a thousand lines.
compare_csmith() {
  csmith --seed "$1" --max-funcs 5 --max-block-depth 4 >random.c &&
    compare "seed $1" -I/usr/include/csmith random.c
}

# csmith_programs COUNT [SEED].  A seed is started only when it is sure to be
# needed, so the same ones are tried on any number of cores.
csmith_programs() {
  local seed=${2:-1}
  while ((same + failed < $1 && skipped <= $1)); do
    if ((same + failed + running < $1)); then
      start compare_csmith $((seed++))
    else
      finish_one
    fi
  done
}

# The options that the GCC test $1 asks for on every target.
options_of() {
  sed -nE 's/.*\{ dg-(additional-)?options[ {]+"([^"]*)"[ }]*\} *\*\/.*/\2/p' "$1"
}

torture_tests() {
  local folder=${TORTURE-} tests=("$@") test arguments
  if [[ ! $folder ]]; then
    mkdir "$work/gcc"
    tar -xf "/usr/src/gcc-$(gcc -dumpversion)"/gcc-*.tar.xz -C "$work/gcc" \
      --strip-components=3 --wildcards \
      '*/gcc.c-torture/execute' '*/testsuite/gcc.dg/*.h' || exit 2
    folder=$work/gcc/gcc.c-torture/execute
  fi
  (($#)) || mapfile -t tests < <(cd "$folder" &&
    printf '%s\n' {,ieee/,builtins/}*.c | grep -v -- '-lib\.c$')

  for test in "${tests[@]}"; do
    read -rd '' -a arguments < <(options_of "$folder/$test")
    # These bring their own C library, whose loops must not become calls.
    [[ $test == builtins/* ]] &&
      arguments+=(-fno-tree-loop-distribute-patterns -fno-tracer -fno-ipa-ra
        "$folder/${test%.c}-lib.c" "$folder/builtins/lib/main.c")
    # These check that a call through a table stays one call: by its return
    # address, and by __builtin_constant_p of its argument.
    limits=
    [[ $test =~ ^(20010122-1|bcp-1)\.c$ ]] &&
      limits=-fplugin-arg-annot-param-counts-target-percent=100
    start compare "$test" "$folder/$test" "${arguments[@]}"
  done
}

trap 'rm -rf "$work"/{gcc,statuses,decisions}; ((failed)) || rmdir "$work"' EXIT
probe=$(gen_annotate flags probe --gcc="$gcc") || exit 2
[[ $most_running =~ ^[1-9][0-9]*$ ]] || {
  echo "stress.sh: JOBS must be a number above 0" >&2
  exit 2
}
[[ ${1-} == units ]] && mapfile -t files < <(realpath -- "${@:2}")
cd "$work" && mkfifo statuses && exec {statuses}<>statuses || exit 2
case ${1-}:$# in
csmith:[23]) csmith_programs "${@:2}" ;;
torture:*) torture_tests "${@:2}" ;;
units:*) start compare "${2-}" "${files[@]}" ;;
*)
  echo "usage: stress.sh csmith COUNT [SEED] | torture [TEST...] | units FILE..." >&2
  exit 2
  ;;
esac
while ((running)); do finish_one; done
echo "$1: $same the same, $failed failed, $skipped skipped"
touch decisions
"$here/count-changes.sh" decisions
((same > 0 && failed == 0))
