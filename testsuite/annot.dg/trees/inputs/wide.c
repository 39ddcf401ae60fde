/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Trees of 1 + 3 + 9 + 27 = 40 nodes in five forms, each walk of them twice.  */
#include <stdlib.h>

#define NODES 40
#define WALK static __attribute__ ((noinline)) void

struct array
{
  int key;
  struct array *kids[3];
};

struct table
{
  int key, count;
  struct table **kids;
};

struct family
{
  int key;
  struct family *child, *next;
};

struct __attribute__ ((annot_tree)) opaque
{
  void *data, *a, *b, *c;
};

struct unnamed
{
  int key;
  struct unnamed *a, *b, *c, *d;
};

static struct array arrays[NODES];
static struct table tables[NODES], *table_kids[NODES];
static struct family families[NODES];
static struct opaque opaques[NODES];
static struct unnamed unnameds[NODES];
static volatile int sum;

WALK
array_pre (struct array *n)
{
  sum += n->key;
  for (int i = 0; i < 3; i++)
    if (n->kids[i])
      array_pre (n->kids[i]);
}

WALK
array_post_stack (struct array *root)
{
  struct
  {
    struct array *node;
    int done;
  } stack[NODES] = { { root, 0 } }, *top = stack;
  for (int depth = 1; depth; top = stack + depth - 1)
    if (top->done < 3 && top->node->kids[top->done])
      {
        stack[depth].node = top->node->kids[top->done++];
        stack[depth++].done = 0;
      }
    else
      sum += stack[--depth].node->key;
}

WALK
table_pre (struct table *n)
{
  sum += n->key;
  for (int i = 0; i < n->count; i++)
    table_pre (n->kids[i]);
}

WALK
table_post (struct table *n)
{
  for (int i = 0; i < n->count; i++)
    table_post (n->kids[i]);
  sum += n->key;
}

WALK
table_levels (struct table *root)
{
  struct table *queue[NODES] = { root };
  for (int head = 0, tail = 1; head < tail; head++)
    {
      struct table *n = queue[head];
      sum += n->key;
      for (int i = 0; i < n->count; i++)
        queue[tail++] = n->kids[i];
    }
}

WALK
table_find (struct table *n, unsigned digits)
{
  for (; n->count; digits /= 3)
    n = n->kids[digits % 3];
}

WALK
family_pre (struct family *n)
{
  sum += n->key;
  for (struct family *c = n->child; c; c = c->next)
    family_pre (c);
}

WALK
family_post (struct family *n)
{
  for (struct family *c = n->child; c; c = c->next)
    family_post (c);
  sum += n->key;
}

WALK
opaque_post (struct opaque *n)
{
  if (!n)
    return;
  opaque_post (n->a);
  opaque_post (n->b);
  opaque_post (n->c);
  sum += n->data != NULL;
}

/* D is the parent.  */
WALK
unnamed_pre (struct unnamed *n)
{
  for (struct unnamed *last = NULL, *next; n; last = n, n = next)
    {
      if (last == n->d)
        sum += n->key;
      next = !n->a || last == n->c ? n->d
             : last == n->a        ? n->b
             : last == n->b        ? n->c
                                   : n->a;
    }
}

static void
build (void)
{
  for (int i = 1; i < NODES; i++)
    {
      int parent = (i - 1) / 3, place = (i - 1) % 3;
      arrays[parent].kids[place] = &arrays[i];
      table_kids[i] = &tables[i];
      unnameds[i].d = &unnameds[parent];
      if (place < 2)
        families[i].next = &families[i + 1];
      if (place > 0)
        continue;
      tables[parent] = (struct table){ 0, 3, &table_kids[i] };
      families[parent].child = &families[i];
      opaques[parent]
          = (struct opaque){ 0, &opaques[i], &opaques[i + 1], &opaques[i + 2] };
      unnameds[parent].a = &unnameds[i];
      unnameds[parent].b = &unnameds[i + 1];
      unnameds[parent].c = &unnameds[i + 2];
    }
}

#define TWICE(call) (call, call)

int
main (void)
{
  build ();
  TWICE (array_pre (arrays));
  TWICE (array_post_stack (arrays));
  TWICE (table_pre (tables));
  TWICE (table_post (tables));
  TWICE (table_levels (tables));
  for (unsigned leaf = 0; leaf < 27; leaf++)
    table_find (tables, leaf);
  TWICE (family_pre (families));
  TWICE (family_post (families));
  TWICE (opaque_post (opaques));
  TWICE (unnamed_pre (unnameds));
}
