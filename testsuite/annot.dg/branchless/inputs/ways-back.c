/* A search with so many ways back to its start that the PHIs there outgrow
   their room when its two loops are fused.  */
#include <stdio.h>

#define NARROW(n)                                                              \
  if (keys[middle] == key + (n))                                               \
    {                                                                          \
      high = middle - steps[n];                                                \
      sink = n;                                                                \
      continue;                                                                \
    }

static int keys[4096];
int steps[12];
volatile int sink;

__attribute__ ((noipa)) int
search (int key)
{
  int low = 0, high = 4096;
  while (low < high)
    {
      int middle = (low + high) / 2;
      if (keys[middle] < key)
        {
          low = middle + 1;
          continue;
        }
      NARROW (1) NARROW (2) NARROW (3) NARROW (4) NARROW (5) NARROW (6)
      NARROW (7) NARROW (8) NARROW (9) NARROW (10) NARROW (11)
      high = middle;
    }
  return low;
}

int
main (void)
{
  for (int i = 0; i < 4096; i++)
    keys[i] = i;
  long sum = 0;
  for (int i = 0; i < 4096; i++)
    sum += search (i * (i + 1) / 2 % 4096);
  printf ("%ld\n", sum);
  return 0;
}
