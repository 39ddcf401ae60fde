/* Each copy of this file has a static function called sweep, whose one load
   misses at every step.  */

static volatile unsigned char cells[1 << 16] __attribute__ ((aligned (64)));

static __attribute__ ((noipa)) int
sweep (void)
{
  int sum = 0;
  for (int i = 0; i < LINES; i++)
    sum += cells[64 * i];
  return sum;
}

int
ENTRY (void)
{
  return sweep ();
}
