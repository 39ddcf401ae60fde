/* SPDX-License-Identifier: GPL-3.0-or-later */
// The standard library's containers and searches.
#include "guarded.h"

#include <algorithm>
#include <queue>
#include <unordered_set>
#include <vector>

const int n = 1 << 16;

static KERNEL long
gather (const std::vector<int> &table, const std::vector<int> &keys)
{
  long sum = 0;
  for (int key : keys)
    sum += table.at (table[key]);
  return sum;
}

static KERNEL long
spread (const std::vector<int> &next, std::vector<int> &queue)
{
  for (size_t i = 0; i < queue.size (); i++)
    if (int found = next[queue[i]]; queue.size () < n)
      queue.push_back (found);
  return queue.back ();
}

static KERNEL long
search (const std::vector<std::vector<int> > &edges)
{
  std::vector<int> seen (n), queue = { 0 };
  for (size_t i = 0; i < queue.size (); i++)
    for (int to : edges[queue[i]])
      if (seen[to] == 0)
        {
          seen[to] = 1;
          queue.push_back (to);
        }
  return queue.size ();
}

static KERNEL long
look_up (const std::unordered_set<int> &set, const std::vector<int> &keys)
{
  long sum = 0;
  for (int key : keys)
    sum += set.count (key);
  return sum;
}

static KERNEL long
rank (const std::vector<int> &sorted, const std::vector<int> &keys)
{
  long sum = 0;
  for (int key : keys)
    sum += std::lower_bound (sorted.begin (), sorted.end (), key)
           - sorted.begin ();
  return sum;
}

static KERNEL long
drain (std::priority_queue<int> &heap)
{
  long sum = 0;
  for (; !heap.empty (); heap.pop ())
    sum = sum / 2 + heap.top ();
  return sum;
}

int
main ()
{
  int *numbers = random_ints (n, n);
  std::vector<int> keys (numbers, numbers + n), sorted (n);
  for (int i = 0; i < n; i++)
    sorted[i] = i;
  std::priority_queue<int> heap (keys.begin (), keys.end ());
  show (gather (keys, keys));
  show (look_up (std::unordered_set<int> (keys.begin (), keys.end ()), keys));
  std::vector<int> queue (numbers, numbers + n / 4);
  show (spread (keys, queue));
  std::vector<std::vector<int> > edges (n);
  for (auto &each : edges)
    each = { keys[below (n)], keys[below (n)], keys[below (n)] };
  show (search (edges));
  show (rank (sorted, keys));
  show (drain (heap));
}
