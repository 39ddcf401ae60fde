/* Windows open and close while control goes every way that it can, in two
   threads and under a stream of signals.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -pthread -fplugin-arg-annot-mode=probe -fplugin-arg-annot-sample" } */
/* { dg-annot-unrepeatable "timers" } */

#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <sys/time.h>
#include <thread>

#define APART __attribute__ ((noipa))

static volatile unsigned signals;

static APART unsigned
by_table (unsigned state, unsigned steps)
{
  while (steps--)
    switch (state % 7)
      {
      case 0: state += steps; break;
      case 1: state *= 3; break;
      case 2: state ^= state >> 3; break;
      case 3: state -= 11; break;
      case 4: state = ~state; break;
      case 5: state += state << 5; break;
      default: state++;
      }
  return state;
}

static APART unsigned
by_address (unsigned state, unsigned steps)
{
  static void *const labels[] = { &&add, &&mix };
add:
  state += 5;
mix:
  state ^= state >> 7;
  if (steps--)
    goto *labels[state & 1];
  return state;
}

/* This asm cannot be assembled twice, and the flags are live after it.  */
static APART unsigned
by_asm (unsigned state, unsigned steps)
{
  while (steps--)
    {
      bool carry;
      asm ("only_once: add $0x9e3779b9, %0" : "+r"(state), "=@ccc"(carry));
      state += carry;
    }
  return state;
}

static APART unsigned
descend (unsigned state, unsigned depth, jmp_buf *out)
{
  if (depth)
    return descend (by_table (state, 40), depth - 1, out) * 3 + 1;
  if (out)
    longjmp (*out, 1);
  throw state;
}

static void
work (unsigned *result)
{
  volatile unsigned state = 1;
  for (volatile unsigned round = 0; round < 2000; round = round + 1)
    {
      state = by_asm (by_address (state, 500), 500);
      jmp_buf out;
      if (!setjmp (out))
        descend (state, 10, &out);
      try
        {
          descend (state, 10, nullptr);
        }
      catch (unsigned thrown)
        {
          state = thrown;
        }
    }
  *result = state;
}

int
main ()
{
  signal (SIGALRM, [] (int) { signals = by_table (signals, 100); });
  itimerval often = { { 0, 500 }, { 0, 500 } };
  setitimer (ITIMER_REAL, &often, nullptr);

  unsigned first, second;
  std::thread other (work, &first);
  work (&second);
  other.join ();
  printf ("%u\n", first);
  return first != second;
}
