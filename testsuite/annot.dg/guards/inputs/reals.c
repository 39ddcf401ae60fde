/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Floating point that is not wanted leaves signalling NaNs and denormal numbers
   as they are, and raises no exception.  */
#include <fenv.h>
#include <float.h>
#include <xmmintrin.h>

#include "common.h"

double in[N], out[N];
int wanted[N];

KERNEL void
add (void)
{
  for (int i = 0; i < N; i++)
    {
      double x = in[i];
      if (wanted[i]) /* => replaced a branch by selects */
        x += 0.25;
      out[i] = x;
    }
}

KERNEL void
scale (void)
{
  for (int i = 0; i < N; i++)
    {
      double x = in[i];
      if (wanted[i]) /* => replaced a branch by selects */
        x *= 3;
      out[i] = x;
    }
}

KERNEL void
add_denormal (void)
{
  for (int i = 0; i < N; i++)
    {
      double x = in[i];
      if (wanted[i]) /* => a branch */
        x += DBL_MIN / 4;
      out[i] = x;
    }
}

/* A test of equality raises an exception for a signalling NaN only.  */
#if __GNUC__ >= 13 /* Whose vectoriser would take out the branch.  */
__attribute__ ((optimize ("no-tree-vectorize")))
#endif
KERNEL void
find_sevens (void)
{
  int count = 0;
  for (int i = 0; i < N; i++)
    {
      double x = in[i];
      out[i] = x;
      if (wanted[i]) /* => replaced a branch by selects */
        count += (x == 7) + i;
    }
  out[0] = count;
}

/* Only the last trip's result is used, but any trip may raise an exception.  */
KERNEL void
keep_last (void)
{
  double last = 0;
  for (int i = 0; i < N; i++)
    if (in[i] != wanted[i] * i) /* => a branch by */
      last = i;
    else
      last = -1;
  out[0] = last;
}

static void
try_all (void)
{
  void (*kernels[]) (void) = { add, scale, add_denormal, find_sevens, keep_last };
  for (int i = 0; i < 5; i++)
    {
      feclearexcept (FE_ALL_EXCEPT);
      kernels[i] ();
      printf ("exceptions %x\n", fetestexcept (FE_ALL_EXCEPT));
      SHOW (out);
    }
}

int
main (int argc, char **argv)
{
  const double odd[] = { __builtin_nans (""), DBL_MIN / 8, 0.0, -0.0 };
  for (int i = 0; i < N; i++)
    if ((wanted[i] = argc == 1 && below (2)) || argc == 1)
      in[i] = i;
    else
      memcpy (&in[i], &odd[i % 4], sizeof (double));
  try_all ();
  fesetround (FE_DOWNWARD);
  _MM_SET_FLUSH_ZERO_MODE (_MM_FLUSH_ZERO_ON);
  try_all ();
  return 0;
}
