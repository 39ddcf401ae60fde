/* For each of the argument's steps: a read that misses, three that hit, a
   random branch and a call.  */
#include <stdlib.h>

static volatile char far[1 << 26], near[64], sink;

extern void step (unsigned);

#ifndef ELSEWHERE
__attribute__ ((noipa)) void
step (unsigned i)
{
  for (int k = 0; k < 3; k++)
    near[k]; /* hits */
}
#endif

#ifndef STEP_ONLY
int
main (int argc, char **argv)
{
  unsigned long random = 1;
  for (unsigned i = 0, steps = atoi (argv[1]); i < steps; i++)
    {
      random = random * 6364136223846793005 + 1;
      far[i * (i + 1) * 32 % sizeof far]; /* misses */
      if ((long) random < 0) /* random */
        sink = 1;
      step (i);
    }
  return 0;
}
#endif
