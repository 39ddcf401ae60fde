// SPDX-License-Identifier: GPL-3.0-or-later
// libstdc++ on random keys: a stable sort, a hash table and binary searches.
// Usage: containers COUNT SEED
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <unordered_map>
#include <vector>

using keys = std::vector<unsigned>;

static unsigned long
median (keys values)
{
  std::stable_sort (values.begin (), values.end ());
  return values[values.size () / 2];
}

static unsigned long
count_repeats (const keys &values)
{
  std::unordered_map<unsigned, unsigned> seen;
  unsigned long sum = 0;
  for (unsigned value : values)
    sum += ++seen[value % (1 << 20) * 2654435761u];
  return sum;
}

static unsigned long
rank (const keys &values)
{
  keys bounds (100000);
  for (size_t i = 0; i < bounds.size (); i++)
    bounds[i] = i * (0xffffffffu / bounds.size ());
  unsigned long sum = 0;
  for (unsigned value : values)
    sum += std::lower_bound (bounds.begin (), bounds.end (), value)
           - bounds.begin ();
  return sum;
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    return 2;
  keys values (std::atol (argv[1]));
  std::generate (values.begin (), values.end (),
                 std::mt19937 (std::atoi (argv[2])));
  std::printf ("%lx %lx %lx\n", median (values), count_repeats (values),
               rank (values));
}
