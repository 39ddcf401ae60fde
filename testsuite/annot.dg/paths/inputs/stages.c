/* Each letter of the argument is a stage of a million steps.  */
static char cells[1 << 26];
static volatile unsigned sink;

static __attribute__ ((noinline)) void
compute (void)
{
  for (unsigned i = 0; i < 1000000; i++) /* compute */
    sink = i;
}

/* No prefetcher follows these squares.  */
static __attribute__ ((noinline)) void
wander (void)
{
  for (unsigned i = 0; i < 1000000; i++) /* wander */
    sink = ((volatile char *) cells)[i * (i + 1) * 32 % sizeof cells];
}

int
main (int argc, char **argv)
{
  for (const char *stage = argv[1]; *stage; stage++)
    (*stage == 'c' ? compute : wander) ();
  return 0;
}
