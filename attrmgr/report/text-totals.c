/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The totals of the text report.  An event that is a part of another goes on
   that one's line, and any other has a line of its own.  */
#include "report/text.h"

#include <libiberty/libiberty.h>

#define NAME_WIDTH 17
#define COUNT_WIDTH 17
#define PARTS_COLUMN (2 + NAME_WIDTH + 1 + COUNT_WIDTH + 2)

static const struct part
{
  enum annot_key whole;
  enum annot_key key;
  const char *label;
} parts[] = {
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

static bool
is_shown (const struct annot_results *results, const struct part *part)
{
  return annot_is_measured (results, part->whole)
         && annot_is_measured (results, part->key);
}

static bool
has_own_line (const struct annot_results *results, enum annot_key key)
{
  for (size_t i = 0; i < ARRAY_SIZE (parts); i++)
    if (parts[i].key == key && is_shown (results, &parts[i]))
      return false;
  return annot_is_measured (results, key);
}

static bool
is_data_miss (enum annot_key key)
{
  return key == ANNOT_KEY_D1_MISSES || key == ANNOT_KEY_L2_MISSES
         || key == ANNOT_KEY_LL_MISSES || key == ANNOT_KEY_TLB_MISSES;
}

static void
add_part (struct annot_flow *flow, const char *label, uint64_t count,
          uint64_t whole)
{
  struct annot_figure figure = annot_format_shown (flow->page, count);
  if (count && whole)
    annot_flow_add (flow, "%s %s (%s)", label, figure.text,
                    annot_format_percent (count, whole, 2).text);
  else
    annot_flow_add (flow, "%s %s", label, figure.text);
}

static void
print_total (const struct annot_page *page, enum annot_key key)
{
  const struct annot_results *results = page->results;
  const uint64_t *counts = results->totals.counts;
  struct annot_flow flow = { .page = page, .indent = PARTS_COLUMN };
  flow.used
      = fprintf (page->out, "  %-*s %*s", NAME_WIDTH, annot_keys[key].name,
                 COUNT_WIDTH, annot_format_shown (page, counts[key]).text);

  struct annot_traffic data
      = annot_traffic_of (results, &results->totals, ANNOT_SIDE_DATA);
  if (is_data_miss (key) && data.references > 0)
    annot_flow_add (
        &flow, "%s of accesses",
        annot_format_percent (counts[key], data.references, 2).text);
  if (key == ANNOT_KEY_STALL_CYCLES && annot_splits_stalls (results)
      && annot_is_measured (results, ANNOT_KEY_D1_MISSES))
    add_part (&flow, "data", data.stall_cycles, counts[key]);
  for (const struct part *part = parts; part < parts + ARRAY_SIZE (parts);
       part++)
    if (part->whole == key && is_shown (results, part))
      add_part (&flow, part->label, counts[part->key], counts[key]);
  annot_flow_end (&flow);
}

void
annot_print_totals (const struct annot_page *page)
{
  if (page->results->measured)
    fputc ('\n', page->out);
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (has_own_line (page->results, key))
      print_total (page, key);
}
