/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each walk of a search tree of 100 nodes, twice over and one after another.  */
#include <stdlib.h>

#define NODES 100
#define WALK static __attribute__ ((noinline)) long

struct node
{
  int key, size;
  struct node *left, *right, *parent;
};

static long hash;

static void
visit (const struct node *n)
{
  hash = (hash * 31 + n->key) % 1000003;
}

WALK
pre_recursive (struct node *n)
{
  if (!n)
    return 0;
  visit (n);
  pre_recursive (n->left);
  return pre_recursive (n->right);
}

WALK
in_recursive (struct node *n)
{
  if (!n)
    return 0;
  in_recursive (n->left);
  visit (n);
  return in_recursive (n->right);
}

/* GCC would like to read the key between the two calls.  */
WALK
post_sum (struct node *n)
{
  if (!n)
    return 0;
  long left = post_sum (n->left), right = post_sum (n->right);
  return left + right + n->key;
}

WALK
post_sizes (struct node *n)
{
  if (!n)
    return 0;
  post_sizes (n->left);
  post_sizes (n->right);
  n->size = 1 + (n->left ? n->left->size : 0) + (n->right ? n->right->size : 0);
  return 0;
}

WALK
pre_stack (struct node *root)
{
  struct node *stack[NODES] = { root };
  for (int depth = 1; depth;)
    {
      struct node *n = stack[--depth];
      visit (n);
      if (n->right)
        stack[depth++] = n->right;
      if (n->left)
        stack[depth++] = n->left;
    }
  return 0;
}

WALK
in_stack (struct node *n)
{
  struct node *stack[NODES];
  for (int depth = 0; n || depth; n = n->right)
    {
      for (; n; n = n->left)
        stack[depth++] = n;
      n = stack[--depth];
      hash += n->key;
    }
  return 0;
}

WALK
post_stack (struct node *n)
{
  struct node *stack[NODES], *last = NULL;
  for (int depth = 0; n || depth;)
    if (n)
      {
        stack[depth++] = n;
        n = n->left;
      }
    else if (stack[depth - 1]->right && stack[depth - 1]->right != last)
      n = stack[depth - 1]->right;
    else
      visit (last = stack[--depth]);
  return 0;
}

WALK
post_two_stacks (struct node *root)
{
  struct node *stack[NODES] = { root }, *out[NODES];
  int count = 0;
  for (int depth = 1; depth;)
    {
      struct node *n = out[count++] = stack[--depth];
      if (n->left)
        stack[depth++] = n->left;
      if (n->right)
        stack[depth++] = n->right;
    }
  while (count)
    visit (out[--count]);
  return 0;
}

WALK
in_parents (struct node *n)
{
  while (n->left)
    n = n->left;
  while (n)
    {
      visit (n);
      if (n->right)
        for (n = n->right; n->left;)
          n = n->left;
      else
        {
          while (n->parent && n == n->parent->right)
            n = n->parent;
          n = n->parent;
        }
    }
  return 0;
}

WALK
post_parents (struct node *n)
{
  for (struct node *last = NULL, *next; n; last = n, n = next)
    if (last == n->parent && n->left)
      next = n->left;
    else if (n->right && last != n->right)
      next = n->right;
    else
      {
        visit (n);
        next = n->parent;
      }
  return 0;
}

WALK
by_levels (struct node *root)
{
  struct node *queue[NODES] = { root };
  for (int head = 0, tail = 1; head < tail; head++)
    {
      struct node *n = queue[head];
      visit (n);
      if (n->left)
        queue[tail++] = n->left;
      if (n->right)
        queue[tail++] = n->right;
    }
  return 0;
}

WALK
at_random (struct node *root)
{
  struct node *pool[NODES] = { root };
  for (unsigned count = 1, state = 1; count;)
    {
      state = state * 1103515245 + 12345;
      unsigned chosen = (state >> 16) % count;
      struct node *n = pool[chosen];
      pool[chosen] = pool[--count];
      visit (n);
      if (n->left)
        pool[count++] = n->left;
      if (n->right)
        pool[count++] = n->right;
    }
  return 0;
}

WALK
find_loop (struct node *n, int key)
{
  while (n && n->key != key)
    n = key < n->key ? n->left : n->right;
  return n != NULL;
}

WALK
find_recursive (struct node *n, int key)
{
  if (!n || n->key == key)
    return n != NULL;
  return find_recursive (key < n->key ? n->left : n->right, key);
}

WALK
insert (struct node **link, int key)
{
  struct node *parent = NULL;
  while (*link)
    {
      parent = *link;
      link = key < parent->key ? &parent->left : &parent->right;
    }
  *link = calloc (1, sizeof **link);
  (*link)->key = key;
  (*link)->parent = parent;
  return 0;
}

WALK
post_free (struct node *n)
{
  if (!n)
    return 0;
  post_free (n->left);
  post_free (n->right);
  free (n);
  return 0;
}

int
main (void)
{
  static long (*const walks[]) (struct node *)
      = { pre_recursive, in_recursive, post_sum,        post_sizes,
          pre_stack,     in_stack,     post_stack,      post_two_stacks,
          in_parents,    post_parents, by_levels,       at_random };
  struct node *root = NULL;
  for (int i = 0; i < NODES; i++)
    insert (&root, (50 + i * 37) % NODES);
  for (unsigned i = 0; i < 2 * sizeof walks / sizeof *walks; i++)
    hash += walks[i / 2](root);

  int found = 0;
  for (int i = 0; i < NODES; i++)
    found += find_loop (root, i * 51 % NODES);
  for (int i = 0; i < NODES; i++)
    found += find_recursive (root, i * 51 % NODES);
  post_free (root);
  return found != 2 * NODES;
}
