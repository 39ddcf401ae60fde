/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lists, which are no trees whatever their links are called, and nodes that a
   probe must not read.  */
#include <stddef.h>
#include <sys/mman.h>

#define LIST(name, forth, back, ...)                                                \
  struct name                                                                  \
  {                                                                            \
    struct name __VA_ARGS__;                                                 \
    int key;                                                                   \
  } name##s[50];                                                               \
                                                                               \
  static void walk_##name (void)                                               \
  {                                                                            \
    for (int i = 1; i < 50; i++)                                               \
      {                                                                        \
        name##s[i - 1].forth = &name##s[i];                                    \
        name##s[i].back = &name##s[i - 1];                                     \
      }                                                                        \
    for (struct name *n = name##s + 25; n; n = n->forth)                       \
      sum += n->key;                                                           \
    for (struct name *n = name##s + 25; n; n = n->back)                        \
      sum += n->key;                                                           \
    for (struct name *n = name##s; n; n = n->forth)                            \
      sum += n->key + (n->back ? n->back->key : 0);                            \
    for (struct name *n = name##s + 49; n; n = n->back)                        \
      sum += n->key;                                                           \
  }

static volatile int sum;

LIST (plain, next, prev, *next, *prev)
LIST (dancer, right, left, *right, *left)
LIST (indexed, link[0], link[1], *link[2])

struct node
{
  int key;
  struct node *left, *right;
};

/* A tree whose links lie where those of the lists do.  */
struct fork
{
  struct fork *low, *high;
  int key;
} forks[4] = { { .low = forks + 1 }, { .high = forks + 2 }, { .low = forks + 3 } };

static __attribute__ ((noipa)) void
zigzag (const struct fork *n)
{
  for (; n; n = n->low ? n->low : n->high)
    sum += n->key;
}

void (*volatile forget) (struct node *);

static void
ignore (struct node *n)
{
  (void)n;
}

int
main (void)
{
  walk_plain ();
  walk_dancer ();
  walk_indexed ();
  zigzag (forks);

  /* A leaf that ends after its key, and then is gone.  */
  char *pages = mmap (NULL, 8192, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  munmap (pages + 4096, 4096);
  struct node *volatile leaf = (struct node *)(pages + 4096 - 8);
  leaf->key = 1;
  sum += leaf->key;
  munmap (pages, 4096);
  forget = ignore;
  forget (leaf);
  forget (NULL);
}
