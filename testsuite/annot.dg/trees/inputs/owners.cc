/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Trees of 31 and 40 nodes that own their children through smart pointers,
   or hide them behind getters.  Each walk is counted in its own function, and not in the library's.  */
#include <memory>
#include <vector>

#define WALK extern "C" __attribute__ ((noinline)) void

static volatile int sum;

template <template <class...> class pointer> struct node
{
  explicit node (int levels)
      : key (levels), left (levels > 1 ? new node (levels - 1) : nullptr),
        right (levels > 1 ? new node (levels - 1) : nullptr)
  {
  }

  int key;
  pointer<node> left, right;
};

using unique = node<std::unique_ptr>;
using shared = node<std::shared_ptr>;

struct brood
{
  int key;
  std::vector<std::unique_ptr<brood>> kids;
};

class sealed
{
public:
  explicit sealed (int levels)
      : m_left (levels > 1 ? new sealed (levels - 1) : nullptr),
        m_right (levels > 1 ? new sealed (levels - 1) : nullptr)
  {
  }

  int key () const { return m_key; }
  const sealed *left () const { return m_left; }
  const sealed *right () const { return m_right; }

private:
  int m_key = 0;
  sealed *m_left, *m_right;
};

WALK
sealed_post (const sealed *n)
{
  if (!n)
    return;
  sealed_post (n->left ());
  sealed_post (n->right ());
  sum += n->key ();
}

WALK
unique_in (const std::unique_ptr<unique> &n)
{
  if (!n)
    return;
  unique_in (n->left);
  sum += n->key;
  unique_in (n->right);
}

WALK
unique_post (const unique &n)
{
  if (n.left)
    unique_post (*n.left);
  if (n.right)
    unique_post (*n.right);
  sum += n.key;
}

WALK
unique_stack (unique *root)
{
  for (std::vector<unique *> stack{ root }; !stack.empty ();)
    {
      unique *n = stack.back ();
      stack.pop_back ();
      sum += n->key;
      if (n->right)
        stack.push_back (n->right.get ());
      if (n->left)
        stack.push_back (n->left.get ());
    }
}

WALK
unique_levels (unique *root)
{
  std::vector<unique *> queue{ root };
  for (size_t i = 0; i < queue.size (); i++)
    {
      unique *n = queue[i];
      sum += n->key;
      if (n->left)
        queue.push_back (n->left.get ());
      if (n->right)
        queue.push_back (n->right.get ());
    }
}

WALK
shared_in (std::shared_ptr<shared> n)
{
  if (!n)
    return;
  shared_in (n->left);
  sum += n->key;
  shared_in (n->right);
}

WALK
brood_post (const brood *n)
{
  for (const auto &kid : n->kids)
    brood_post (kid.get ());
  sum += n->key;
}

WALK
brood_levels (brood *root)
{
  std::vector<brood *> queue;
  queue.push_back (root);
  for (size_t i = 0; i < queue.size (); i++)
    {
      brood *n = queue[i];
      sum += n->key;
      for (const auto &kid : n->kids)
        queue.push_back (kid.get ());
    }
}

int
main ()
{
  auto &one = *new std::unique_ptr<unique> (new unique (5));
  auto &many = *new std::shared_ptr<shared> (new shared (5));
  sealed *hidden = new sealed (5);
  brood *broods[2] = { new brood[40](), new brood[40]() };
  for (brood *all : broods)
    for (int i = 1; i < 40; i++)
      all[(i - 1) / 3].kids.emplace_back (&all[i]);

  for (int round = 0; round < 2; round++)
    {
      unique_in (one);
      unique_post (*one);
      unique_stack (one.get ());
      unique_levels (one.get ());
      shared_in (many);
      sealed_post (hidden);
      brood_post (broods[0]);
      brood_levels (broods[0]);
      brood_levels (broods[1]);
    }
}
