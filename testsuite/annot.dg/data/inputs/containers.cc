/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The C++ library's containers of nodes, scanned and searched.  */
#include <list>
#include <map>
#include <unordered_map>

constexpr unsigned count = 1 << 16;

static unsigned
scattered (unsigned i)
{
  return (i * 2654435761U >> 7) % count;
}

struct poor_hash
{
  unsigned operator() (unsigned key) const noexcept { return key % (count / 16); }
};

template <typename Map>
static inline __attribute__ ((always_inline)) long
search (const Map &map)
{
  long sum = 0;
  for (unsigned i = 0; i < count; i++)
    if (auto found = map.find (scattered (i)); found != map.end ())
      sum += found->second;
  return sum;
}

template <typename Map>
static inline __attribute__ ((always_inline)) long
scan (const Map &map)
{
  long sum = 0;
  for (int round = 0; round < 20; round++)
    for (const auto &entry : map)
      sum += entry.second;
  return sum;
}

template <typename Map>
static inline __attribute__ ((always_inline)) long
clear (Map &map)
{
  map.clear ();
  return 1;
}

template <typename Map>
static inline __attribute__ ((always_inline)) long
rehash (Map &map)
{
  map.rehash (map.bucket_count () + count);
  return 1;
}

int
main ()
{
  CONTAINER container;
  for (unsigned i = 0; i < count; i++)
    container.insert (container.end (), { scattered (i * 7), i });
#ifdef IS_LIST
  container.sort ();
#endif
  long sum = 0;
  for (int round = 0; round < 5; round++)
    sum += ACTION (container);
  return !sum;
}
