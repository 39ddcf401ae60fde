/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A pattern rests on two things: how the source computes the address, and how
   far apart the misses were.  The source alone knows a chain of pointers, whose
   nodes may happen to lie in a row.  The misses alone know an index array that
   happens to be sorted, or a step that the compiler could not see.  */
#include "analysis/data/patterns.h"

#include <string.h>

#include "analysis/data/traits.h"
#include "base/sort.h"

/* Fewer misses than this have no stride in the profile, and no pattern.  */
#define MIN_MISSES 16
#define STEADY_SHARE 0.5
#define USUAL_LINE_BYTES 64

const char *
annot_label_of (const struct annot_row *row, enum annot_key key)
{
  const struct annot_attr *label = annot_site_attr (row->site, key);
  return label ? label->value.text : "";
}

bool
annot_has_address (const struct annot_row *row, const char *kind)
{
  return strcmp (annot_label_of (row, ANNOT_KEY_DATA_ADDRESS), kind) == 0;
}

uint64_t
annot_step_bytes (const struct annot_row *row)
{
  const struct annot_attr *step
      = annot_site_attr (row->site, ANNOT_KEY_DATA_STEP);
  return step ? step->value.count : 0;
}

uint64_t
annot_line_bytes (const struct annot_results *results)
{
  return results->model ? results->model->caches[ANNOT_DCACHE].line_bytes
                        : USUAL_LINE_BYTES;
}

bool
annot_steady_stride (const struct annot_results *results,
                     const struct annot_row *row, uint64_t *bytes)
{
  struct annot_traits traits = annot_traits_of (results, row);
  *bytes = traits.stride_bytes < 0 ? -traits.stride_bytes : traits.stride_bytes;
  return traits.stride_share >= STEADY_SHARE;
}

enum annot_pattern
annot_pattern_of (const struct annot_results *results,
                  const struct annot_row *row)
{
  if (row->counts[ANNOT_KEY_D1_MISSES] < MIN_MISSES
      || annot_pseudo_op_name (row->site->op))
    return ANNOT_NO_PATTERN;

  if (annot_has_address (row, ANNOT_ADDRESS_TREE))
    return ANNOT_TREE_TRAVERSAL;
  if (annot_has_address (row, ANNOT_ADDRESS_LINK)
      || annot_has_address (row, ANNOT_ADDRESS_BUCKET)
      || annot_has_address (row, ANNOT_ADDRESS_INDEX))
    return ANNOT_POINTER_CHASE;

  /* A scan misses once a line, whatever its step.  */
  uint64_t line_bytes = annot_line_bytes (results);
  uint64_t bytes = annot_step_bytes (row);
  if (bytes)
    return bytes < line_bytes ? ANNOT_SEQUENTIAL : ANNOT_STRIDED;
  if (annot_steady_stride (results, row, &bytes))
    return !bytes                ? ANNOT_NO_PATTERN
           : bytes <= line_bytes ? ANNOT_SEQUENTIAL
                                 : ANNOT_STRIDED;

  if (annot_has_address (row, ANNOT_ADDRESS_LINEAR))
    return ANNOT_STRIDED;
  return annot_has_address (row, ANNOT_ADDRESS_COMPUTED) ? ANNOT_INDIRECT
                                                         : ANNOT_NO_PATTERN;
}

const char *
annot_pattern_name (enum annot_pattern pattern)
{
  static const char *const names[] = {
    [ANNOT_SEQUENTIAL] = "sequential",
    [ANNOT_STRIDED] = "strided",
    [ANNOT_INDIRECT] = "indirect",
    [ANNOT_POINTER_CHASE] = "pointer chase",
    [ANNOT_TREE_TRAVERSAL] = "tree traversal",
  };
  return names[pattern];
}

static uint64_t
count_for (const struct annot_row *row, enum annot_key key,
           enum annot_order order)
{
  for (size_t i = 0; i < row->site->n_attrs; i++)
    {
      const struct annot_attr *attr = &row->site->attrs[i];
      if (attr->key == key && !strcmp (attr->suffix, annot_order_name (order)))
        return attr->value.count;
    }
  return 0;
}

struct annot_traversals
annot_traversals_of (const struct annot_row *row)
{
  struct annot_traversals found
      = { .all_traversals = row->counts[ANNOT_KEY_TRAVERSALS],
          .all_nodes = row->counts[ANNOT_KEY_TRAVERSED_NODES] };
  uint64_t most = 0;
  for (enum annot_order o = 0; found.all_traversals && o < ANNOT_N_ORDERS; o++)
    {
      found.traversals[o] = count_for (row, ANNOT_KEY_TRAVERSALS, o);
      found.nodes[o] = count_for (row, ANNOT_KEY_TRAVERSED_NODES, o);
      if (found.traversals[o] && (!found.order || found.nodes[o] > most))
        {
          found.order = annot_order_name (o);
          most = found.nodes[o];
        }
    }
  return found;
}

ANNOT_COMPARATOR (compare_nodes, struct annot_row *,
                  ANNOT_COMPARE ((*b)->counts[ANNOT_KEY_TRAVERSED_NODES],
                                 (*a)->counts[ANNOT_KEY_TRAVERSED_NODES]));

struct annot_ranking
annot_rank_traversals (const struct annot_results *results)
{
  const struct annot_ranking *sites = &results->sites;
  struct annot_ranking found = { 0 };
  for (size_t i = 0; i < sites->count; i++)
    if (annot_traversals_of (sites->rows[i]).order)
      ANNOT_APPEND (results->arena, found.rows, found.count, sites->rows[i]);
  ANNOT_SORT (found.rows, found.count, compare_nodes, results->arena);
  return found;
}
