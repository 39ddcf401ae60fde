/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The data for the programs of shapes.py, which first defines the types
   `element' and `member'.  Whatever such a program takes care to avoid would
   kill it: a null pointer, the end of an array, a write to constant data, and
   the floating-point exceptions.  */
#define _GNU_SOURCE
#include <fenv.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>

#define N 64
#define OPAQUE __attribute__ ((noipa))

struct record
{
  member u;
  element v;
  long w;
};

struct wrapped
{
  double real;
};

union overlay
{
  uint64_t whole;
  uint32_t halves[2];
  uint8_t bytes[8];
};

struct __attribute__ ((packed)) skewed
{
  char tag;
  long value;
  unsigned low : 3, high : 13;
};

/* All that a function may write, but for its own variables.  */
static struct
{
  element first[N], second[N];
  struct record records[N], others[N];
  struct wrapped wrappers[N];
  union overlay overlays[N];
  struct skewed skews[N];
  double reals[N];
} m;
static member lone;
static struct record latest;
static _Thread_local unsigned own;
static uint64_t trace;

static int xs[N], ys[N];
static double wild[N];    /* Zeros, huge numbers and NaNs among the rest.  */
static int *sources[N];   /* Null if X is even.  */
static element *sinks[N]; /* Constant if Y is even.  */
static int *fenced;       /* N numbers between pages that fault.  */

static OPAQUE void
note (uint64_t value)
{
  trace = trace * 31 + value;
}

static uint32_t
next_random (void)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 32;
}

static OPAQUE void
fill (unsigned range)
{
  static const element constant = 1;
  static const double extremes[] = { 0, 1e300, __builtin_nan (""), 3, -0.5 };
  for (int i = 0; i < N; i++)
    {
      xs[i] = next_random () % range;
      ys[i] = fenced[i] = next_random () % range;
      wild[i] = extremes[next_random () % 5];
      sources[i] = xs[i] % 2 ? &ys[N - 1 - i] : NULL;
      sinks[i] = ys[i] % 2 ? &m.first[xs[i] % N] : (element *)&constant;
      m.first[i] = m.others[i].u = next_random ();
      m.second[i] = m.records[i].v = next_random ();
      m.reals[i] = next_random () % 16 / 4.0;
    }
}

/* Padding is left out, since a copy need not keep it.  */
static OPAQUE void
note_record (struct record each)
{
  note (each.u), note (each.v), note (each.w);
}

static OPAQUE void
note_memory (void)
{
  for (int i = 0; i < N; i++)
    {
      note (m.first[i]), note (m.second[i]), note (m.overlays[i].whole);
      note (m.skews[i].value), note (m.skews[i].low), note (m.skews[i].high);
      note ((long)(m.reals[i] * 64)), note ((long)(m.wrappers[i].real * 64));
      note_record (m.records[i]), note_record (m.others[i]);
    }
  note (lone), note (own), note_record (latest);
}

typedef uint64_t shape (element *p, element *q, struct record *s, int n);

/* Each function runs with arguments that overlap and that do not.  */
static OPAQUE int
run_all (shape *const *shapes)
{
  const size_t page = 4096;
  char *pages
      = mmap (NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED
      || mprotect (pages + page, page, PROT_READ | PROT_WRITE))
    return 1;
  fenced = (int *)(pages + 2 * page) - N;
  feenableexcept (FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);

  for (int number = 0; shapes[number]; number++)
    {
      for (int round = 0; round < 8; round++)
        {
          fill (round % 3 ? 200 : 12);
          note (shapes[number](m.first, round & 1 ? m.first : m.second,
                               round & 2 ? m.records : m.others, N));
          note_memory ();
        }
      printf ("f%d %lx\n", number, trace);
    }
  return 0;
}
