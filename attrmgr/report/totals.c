/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/totals.h"

#include <libiberty/libiberty.h>

static const struct annot_part parts[] = {
  { ANNOT_KEY_INSTRUCTIONS, ANNOT_KEY_I1_MISSES, "i1_misses" },
  { ANNOT_KEY_INSTRUCTIONS, ANNOT_KEY_L2_INSTRUCTION_MISSES, "l2" },
  { ANNOT_KEY_INSTRUCTIONS, ANNOT_KEY_LL_INSTRUCTION_MISSES, "ll" },
  { ANNOT_KEY_D1_MISSES, ANNOT_KEY_COMPULSORY_MISSES, "compulsory" },
  { ANNOT_KEY_D1_MISSES, ANNOT_KEY_CAPACITY_MISSES, "capacity" },
  { ANNOT_KEY_D1_MISSES, ANNOT_KEY_CONFLICT_MISSES, "conflict" },
  { ANNOT_KEY_D1_MISSES, ANNOT_KEY_REUSED_MISSES, "reused" },
  { ANNOT_KEY_TLB_MISSES, ANNOT_KEY_PAGE_WALKS, "page_walks" },
  { ANNOT_KEY_BRANCHES, ANNOT_KEY_MISPREDICTS, "mispredicts" },
  { ANNOT_KEY_INDIRECT_BRANCHES, ANNOT_KEY_INDIRECT_MISPREDICTS,
    "mispredicts" },
  { ANNOT_KEY_PREDICATES, ANNOT_KEY_SQUASHES, "squashes" },
  { ANNOT_KEY_PREDICATES, ANNOT_KEY_PREDICATE_MISPREDICTS,
    "mispredicts as branches" },
  { ANNOT_KEY_STALL_CYCLES, ANNOT_KEY_FETCH_STALL_CYCLES, "fetches" },
  { ANNOT_KEY_STALL_CYCLES, ANNOT_KEY_BRANCH_STALL_CYCLES, "branches" },
};

const struct annot_part *
annot_part_of (const struct annot_results *results, enum annot_key key)
{
  for (size_t i = 0; i < ARRAY_SIZE (parts); i++)
    if (parts[i].key == key && annot_is_measured (results, key)
        && annot_is_measured (results, parts[i].whole))
      return &parts[i];
  return NULL;
}

long double
annot_accesses_behind (const struct annot_results *results, enum annot_key key)
{
  if (key != ANNOT_KEY_D1_MISSES && key != ANNOT_KEY_L2_MISSES
      && key != ANNOT_KEY_LL_MISSES && key != ANNOT_KEY_TLB_MISSES)
    return 0;
  return annot_traffic_of (results, &results->totals, ANNOT_SIDE_DATA)
      .references;
}
