/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One branch that follows a pattern, for a predictor to learn.

     branches run PATTERN N    goes through the pattern, for a model to watch
     branches time PATTERN N   prints the share that this processor missed

   Few virtual machines can count mispredictions, so the share is inferred from
   time: the same code misses none when the branch is constant, and half when
   it is random.

     periodic N   N random outcomes, over and over
     random N     taken N times in 100
     copy N       as the random branch N back went
     xor N        as the random branches N and N - 1 back differ
     buried N     as "copy", with a counter's bits for the branches between

   In "copy" and "xor", the branches between alternate.  */
#include <stdbool.h>
#include <time.h>

#include "../kernels/kernel.h"

enum
{
  STEPS = 1 << 21,
  ROUNDS = 25,
  NEAR = 2,
  FAR = 13
};

/* Bit 0 is our branch's outcome, and bit N that of the branch N back.  */
typedef uint16_t outcomes;

#define ALWAYS_INLINE static inline __attribute__ ((always_inline))

/* No compiler can make an asm conditional without a branch.  */
ALWAYS_INLINE void
watched_branch (outcomes step)
{
  if (step & 1)
    __asm__ volatile("nop");
}

ALWAYS_INLINE void
follow_behind (const outcomes *steps, int leaders)
{
  for (int i = 0; i < STEPS; i++)
    {
#pragma GCC unroll 16
      for (int back = leaders; back > 0; back--)
        if (steps[i] >> back & 1)
          __asm__ volatile("nop");
      watched_branch (steps[i]);
    }
}

static __attribute__ ((noinline)) void
follow (const outcomes *steps, int leaders)
{
  if (leaders == FAR)
    follow_behind (steps, FAR);
  else if (leaders == NEAR)
    follow_behind (steps, NEAR);
  else
    follow_behind (steps, 0);
}

static outcomes *
make_steps (const char *pattern, int n, int leaders)
{
  outcomes *steps = xcalloc (STEPS, sizeof *steps);
  bool is_random = strcmp (pattern, "random") == 0;
  bool is_periodic = strcmp (pattern, "periodic") == 0;
  bool is_xor = strcmp (pattern, "xor") == 0;
  bool is_buried = strcmp (pattern, "buried") == 0;
  for (int i = 0; i < STEPS; i++)
    {
      unsigned first = below (2), second = below (2);
      unsigned between = is_buried ? i : 0x5555 >> i % 2;
      if (leaders)
        steps[i] = first << leaders | second << (leaders - 1)
                   | between % (1 << (leaders - NEAR)) << 1;
      if (is_random)
        steps[i] |= (int)below (100) < n;
      else if (is_periodic) /* Even the shortest period has both outcomes.  */
        steps[i] = i >= n ? steps[i - n] : i < 2 ? (unsigned)i : first;
      else
        steps[i] |= is_xor ? first ^ second : first;
    }
  return steps;
}

/* A copy of STEPS in which our branch is random, and taken PERCENT in 100.  */
static outcomes *
make_baseline (const outcomes *steps, unsigned percent)
{
  outcomes *baseline = xcalloc (STEPS, sizeof *baseline);
  for (int i = 0; i < STEPS; i++)
    baseline[i] = (steps[i] & ~1) | (below (100) < percent);
  return baseline;
}

static double
seconds_to_follow (const outcomes *steps, int leaders)
{
  clock_t start = clock ();
  follow (steps, leaders);
  return (double)(clock () - start) / CLOCKS_PER_SEC;
}

static int
compare_shares (const void *a, const void *b)
{
  double left = *(const double *)a, right = *(const double *)b;
  return (left > right) - (left < right);
}

/* The median over rounds that are short enough to see one clock speed.  */
static double
share_missed (const outcomes *steps, int leaders)
{
  outcomes *never = make_baseline (steps, 0);
  outcomes *always = make_baseline (steps, 100);
  outcomes *random = make_baseline (steps, 50);
  double shares[ROUNDS];
  for (int round = 0; round < ROUNDS; round++)
    {
      double none = (seconds_to_follow (never, leaders)
                     + seconds_to_follow (always, leaders))
                    / 2;
      double ours = seconds_to_follow (steps, leaders);
      double half = seconds_to_follow (random, leaders);
      shares[round] = (ours - none) / (half - none) / 2;
    }
  free (never);
  free (always);
  free (random);
  qsort (shares, ROUNDS, sizeof *shares, compare_shares);
  return shares[ROUNDS / 2];
}

int
main (int argc, char **argv)
{
  check (argc == 4, "the arguments are run|time PATTERN N");
  const char *pattern = argv[2];
  int n = atoi (argv[3]);
  bool is_led
      = strcmp (pattern, "periodic") != 0 && strcmp (pattern, "random") != 0;
  check (!is_led || n == NEAR || n == FAR, "a branch follows one 2 or 13 back");

  int leaders = is_led ? n : 0;
  outcomes *steps = make_steps (pattern, n, leaders);
  if (strcmp (argv[1], "time") == 0)
    printf ("%f\n", share_missed (steps, leaders));
  else
    follow (steps, leaders);
  free (steps);
  return 0;
}
