/* SPDX-License-Identifier: GPL-3.0-or-later */
/* annot_time, on a clock that the test moves.  It ticks every 10 ms.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe -I$::env(BUILD)/include" } */

#include <assert.h>
#include <time.h>

#define TICK_NS 10000000

static long long now_ns, call_ns, calls;
static int is_broken;

static clock_t
coarse_clock (void)
{
  now_ns += 1000;
  return is_broken ? -1 : now_ns / TICK_NS * (CLOCKS_PER_SEC / 100);
}

#define clock coarse_clock
#include <annot.h>

static void
work (void)
{
  now_ns += call_ns;
  calls++;
}

static void
check (long long ns, double error)
{
  call_ns = ns;
  calls = 0;
  double ratio = annot_time (work, error) * 1e9 / ns;
  assert (ratio >= 1 - error && ratio <= 1 + error);
  /* 1 + 2 + 4...  */
  assert (calls > 0 && (calls & (calls + 1)) == 0);
}

int
main (void)
{
  for (long long ns = 3001; ns < 100LL * TICK_NS; ns = ns * 3 / 2)
    check (ns, 0.3), check (ns, 0.05), check (ns, 0.01);

  /* 1% takes 101 ticks, which are 10,100 calls: the last round has 16,384.  */
  check (100000, 0.01);
  assert (calls == 32767);
  check (200LL * TICK_NS, 0.01);
  assert (calls == 1);

  assert (annot_time (work, 0) == -1);
  assert (annot_time (work, __builtin_nan ("")) == -1);
  is_broken = 1;
  assert (annot_time (work, 0.1) == -1);
  return 0;
}
