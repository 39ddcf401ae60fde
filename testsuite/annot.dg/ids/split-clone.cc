/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC 14 splits the search off "find", clones both halves to pass the key by
   value, and inlines the search again.  Its sites still know their callers.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

#include <unordered_map>

volatile long salt;

struct salted
{
  unsigned
  operator() (unsigned key) const noexcept
  {
    return key + salt; /* { dg-annot-expect caller search* reads 100 } */
  }
};

using table = std::unordered_map<unsigned, long, salted>;

static __attribute__ ((noipa)) long
search (const table &map)
{
  long found = 0;
  for (unsigned i = 0; i < 100; i++)
    found += map.find (i * 7) != map.end ();
  return found;
}

int
main ()
{
  return search (table{ { 1, 1 } });
}
