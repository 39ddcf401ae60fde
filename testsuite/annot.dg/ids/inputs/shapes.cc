/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Templates, a lambda, destructors and exceptions.  */

#include <algorithm>
#include <vector>

int
largest (const int *begin, const int *end)
{
  std::vector<int> copy (begin, end);
  std::sort (copy.begin (), copy.end (), [] (int a, int b) { return a > b; });
  return copy.at (0);
}
