/* SPDX-License-Identifier: MIT */
/* Fully associative LRU caches of many sizes at once.  */

#include "model/lru-stack.h"

#include <string.h>

/* Neighbouring lines get neighbouring buckets, which suits the host's cache. */
static struct annot_lru_line **
bucket_of (const struct annot_lru_stack *stack, uint64_t line)
{
  uint64_t scattered = (line >> 6) * UINT64_C (0x9e3779b97f4a7c15) >> 24;
  return &stack->buckets[(line + scattered) & (stack->n_buckets - 1)];
}

static void
file_away (struct annot_lru_stack *stack, struct annot_lru_line *node)
{
  struct annot_lru_line **bucket = bucket_of (stack, node->line);
  node->next_in_bucket = *bucket;
  *bucket = node;
}

static bool
add_buckets (struct annot_lru_stack *stack)
{
  uint64_t count = stack->n_buckets ? 4 * stack->n_buckets : 4096;
  struct annot_lru_line **buckets
      = ANNOT_NEW (stack->arena, struct annot_lru_line *, count);
  if (!buckets)
    return false;
  stack->buckets = memset (buckets, 0, count * sizeof *buckets);
  stack->n_buckets = count;
  for (struct annot_lru_line *node = stack->newest; node; node = node->older)
    file_away (stack, node);
  return true;
}

/* Take NODE, which is not the newest, out of the list.  */
static void
take_out (struct annot_lru_stack *stack, struct annot_lru_line *node)
{
  if (node->rank < stack->n_sizes && stack->markers[node->rank] == node)
    stack->markers[node->rank] = node->newer;
  node->newer->older = node->older;
  *(node->older ? &node->older->newer : &stack->oldest) = node->newer;
}

/* Make NODE the newest, which pushes a line out of each size that lacked it. */
static void
put_first (struct annot_lru_stack *stack, struct annot_lru_line *node)
{
  node->newer = NULL;
  node->older = stack->newest;
  *(stack->newest ? &stack->newest->newer : &stack->oldest) = node;
  stack->newest = node;

  for (unsigned size = 0; size < node->rank; size++)
    {
      struct annot_lru_line **marker = &stack->markers[size];
      if (!*marker)
        {
          if (stack->n_lines == stack->capacities[size])
            *marker = stack->oldest;
          break;
        }
      (*marker)->rank = size + 1;
      *marker = (*marker)->newer;
    }
  node->rank = 0;
}

struct annot_lru_line *
annot_lru_touch (struct annot_lru_stack *stack, uint64_t line, unsigned *misses)
{
  if (stack->n_lines == stack->n_buckets && !add_buckets (stack))
    return NULL;
  struct annot_lru_line *node = *bucket_of (stack, line);
  while (node && node->line != line)
    node = node->next_in_bucket;

  *misses = node ? node->rank : stack->n_sizes + 1;
  if (node && node == stack->newest)
    return node;
  if (node)
    take_out (stack, node);
  else
    {
      node = ANNOT_NEW (stack->arena, struct annot_lru_line, 1);
      if (!node)
        return NULL;
      *node = (struct annot_lru_line){ .line = line, .rank = stack->n_sizes };
      file_away (stack, node);
      stack->n_lines++;
    }
  put_first (stack, node);
  return node;
}
