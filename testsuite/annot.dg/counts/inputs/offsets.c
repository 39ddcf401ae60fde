/* An interpreter whose table holds distances, one to code that never runs.  */
#include <stdio.h>

__attribute__ ((noipa)) int
run (const char *code)
{
  static const int offsets[]
      = { &&stop - &&add, &&add - &&add, &&complain - &&add };
  int sum = 0;
  goto *(&&add + offsets[*code++ - '0']);
add:
  sum++;
  goto *(&&add + offsets[*code++ - '0']);
complain:
  sum = printf ("bad code after %d\n", sum);
stop:
  return sum;
}

int
main (void)
{
  int sum = 0;
  for (int i = 0; i < 1000; i++)
    sum += run ("1110");
  printf ("%d\n", sum);
  return 0;
}
