/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Blocks that come through wrappers, the C++ library and own allocators.  Each
   has 64 KB, which sweep misses 1,024 times.  */
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#define APART __attribute__ ((noinline))
#define NO_TAIL() __asm__ volatile ("" ::: "memory")

enum { BYTES = 1 << 16 };

/* In another unit, which has no probes.  */
extern "C" void *foreign_take (int, size_t, size_t) __attribute__ ((alloc_size (2, 3)));

APART void *unmarked (size_t bytes) { void *block = aligned_alloc (64, bytes); NO_TAIL (); return block; }
APART void *twice (size_t bytes) { return unmarked (bytes); }

struct arena { char *next; } arena;
static APART __attribute__ ((malloc, alloc_size (2))) void *
take (struct arena *from, unsigned bytes)
{
  if (!from->next)
    from->next = static_cast<char *> (aligned_alloc (64, 16 * BYTES));
  return (from->next += bytes) - bytes;
}
APART char *by_jump (unsigned bytes) { return static_cast<char *> (take (&arena, bytes)); } /* jump */

static char *named (int, long bytes) { alignas (64) static char room[4 * BYTES]; static long used; return room + (used += bytes) - bytes; }

struct failing { APART static void *operator new (size_t) { throw 0; } char room[1L << 40]; };

/* The library calls this between being called and allocating.  */
struct element
{
  char room[BYTES];
  element () {}
  APART element (const element &) { name.assign (100, 'x'); }
  static std::string name;
};
std::string element::name;

static volatile char flushed[BYTES];

__attribute__ ((noipa)) void
sweep (void *block)
{
  for (int i = 0; i < BYTES; i += 64)
    static_cast<volatile char *> (block)[i] = 0;
}

APART void
use (void *block)
{
  for (int i = 0; i < BYTES; i += 64)
    flushed[i] = 0;
  sweep (block);
}

void
run ()
{
  use (unmarked (BYTES)); /* unmarked */
  use (twice (BYTES)); /* twice */
  use (take (&arena, BYTES)); /* first */
  for (volatile int i = 0; i < 3; i = i + 1)
    use (take (&arena, BYTES + i * 64)); /* loop */
  use (by_jump (BYTES));
  use (foreign_take (0, BYTES / 8, 8)); /* foreign */
  use (named (0, BYTES)); /* named */
  try { use (new failing); } catch (int) {}
  use (&std::string (BYTES, 'x')[0]); /* string */
  std::vector<element> elements (1);
  elements.push_back (element ()); /* vector */
  use (&elements[1]);
}

int
main (int argc, char **)
{
  if (argc > 1)
    std::thread (run).join ();
  else
    run ();
}
