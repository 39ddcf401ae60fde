/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Blocks from new and from a container, of 4,096 lines each.  */
#include <vector>

namespace sky
{
struct body
{
  double mass;
};

struct alignas (64) star : body
{
  double light;
};

star catalogue[4096];
} // namespace sky

static __attribute__ ((noipa)) void
shine (sky::star *stars)
{
  for (int i = 0; i < 4096; i++)
    stars[i].light = i;
}

int
main ()
{
  shine (new sky::star[4096]);
  std::vector<sky::star> kept;
  kept.reserve (4096);
  shine (kept.data ());
  shine (sky::catalogue);
}
