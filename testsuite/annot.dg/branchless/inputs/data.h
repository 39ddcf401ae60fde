/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Random data, on which a branch is missed about 2000 times in 4096.  */
#include <stdint.h>
#include <stdio.h>

#define N 4096
#define KERNEL __attribute__ ((noipa))
volatile int device;

/* Too many statements for GCC to copy, in order to skip a second test.  */
#define FIVE_TIMES(statement) statement, statement, statement, statement, statement
#define AT_LENGTH(statement) FIVE_TIMES (FIVE_TIMES (FIVE_TIMES (statement)))

#define SHOW(call) printf (#call " %.17g\n", (double)(call))

/* From 0 to 999.  */
static int numbers[N], others[N];

/* Rising by 1 to 8.  */
static int rising[N], also_rising[N];

static uint32_t
next_random (void)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 33;
}

static void __attribute__ ((constructor)) make_data (void)
{
  for (int i = 0; i < N; i++)
    {
      numbers[i] = next_random () % 1000;
      others[i] = next_random () % 1000;
    }
  for (int i = 1; i < N; i++)
    {
      rising[i] = rising[i - 1] + 1 + numbers[i] % 8;
      also_rising[i] = also_rising[i - 1] + 1 + others[i] % 8;
    }
}

KERNEL uint32_t
digest (const void *start, size_t bytes)
{
  uint32_t sum = 0;
  for (size_t i = 0; i < bytes; i++)
    sum = sum * 31 + ((const unsigned char *)start)[i];
  return sum;
}
