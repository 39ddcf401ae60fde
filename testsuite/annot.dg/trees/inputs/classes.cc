/* SPDX-License-Identifier: GPL-3.0-or-later */
/* std::map, and trees of 40 and 15 nodes whose links are in classes.  */
#include <map>
#include <memory>
#include <vector>

#define WALK extern "C" __attribute__ ((noinline)) void

static volatile int sum;

struct wide
{
  int key;
  std::vector<wide *> kids;
};

struct owner
{
  int key;
  std::unique_ptr<owner> left, right;
};

WALK
vector_post (const wide *n)
{
  for (const wide *kid : n->kids)
    vector_post (kid);
  sum += n->key;
}

WALK
owner_in (const owner *n)
{
  if (!n)
    return;
  owner_in (n->left.get ());
  sum += n->key;
  owner_in (n->right.get ());
}

static owner *
grow (int depth)
{
  return depth ? new owner{ depth, std::unique_ptr<owner> (grow (depth - 1)),
                            std::unique_ptr<owner> (grow (depth - 1)) }
               : nullptr;
}

WALK
look_up (const std::map<int, int> &map)
{
  /* The first takes both links, and so shows that this is no list.  */
  for (int i = 1; i <= 200; i++)
    sum += map.find (i * 101 % 200)->second;
}

int
main ()
{
  wide *wides = new wide[40]();
  for (int i = 1; i < 40; i++)
    wides[(i - 1) / 3].kids.push_back (&wides[i]);
  owner *root = grow (4);
  auto &map = *new std::map<int, int>;
  for (int i = 0; i < 200; i++)
    {
      const std::pair<const int, int> item (i, i);
      map.insert (item);
    }

  vector_post (wides);
  vector_post (wides);
  owner_in (root);
  owner_in (root);
  look_up (map);
}
