/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the text report says below a row: where it is, how it behaves, and its
   source.  */
#include "report/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/traits.h"

#define INDENT 8

/* Of a site's callees, and of its instructions.  */
#define MAX_SHOWN 3

/* Start a line with TEXT, and return the columns used.  */
static int
start_detail (const struct annot_page *page, const char *text)
{
  return fprintf (page->out, "%*s%s", INDENT, "", text);
}

static void
print_callers (const struct annot_page *page,
               const struct annot_context *context)
{
  for (size_t i = 0; i < context->depth; i++)
    {
      const struct annot_caller *caller = &context->callers[i];
      int used = start_detail (page, "inlined ");
      if (caller->position.line)
        {
          used += fprintf (page->out, "at ");
          used += annot_print_position (page, &caller->position,
                                        ANNOT_PAGE_WIDTH / 3);
          used += fprintf (page->out, " ");
        }
      annot_end_line (page, used + fprintf (page->out, "in "),
                      caller->function);
    }
}

static void
add_share (struct annot_flow *flow, double share, const char *label)
{
  if (!isnan (share))
    annot_flow_add (flow, "%s %s", annot_format_percent (share, 1, 0).text,
                    label);
}

static void
add_traits (struct annot_flow *flow, struct annot_traits traits)
{
  if (!isnan (traits.stride_share))
    annot_flow_add (flow, "stride of %" PRId64 " bytes in %s of misses",
                    traits.stride_bytes,
                    annot_format_percent (traits.stride_share, 1, 0).text);
  add_share (flow, traits.compulsory_share, "compulsory");
  add_share (flow, traits.capacity_share, "capacity");
  add_share (flow, traits.conflict_share, "conflict");
  add_share (flow, traits.reuse_ratio, "reused");
  if (!isnan (traits.trip_count))
    annot_flow_add (flow, "trip count %s",
                    annot_format_number (traits.trip_count).text);
  add_share (flow, traits.squash_share, "squashed");
  add_share (flow, traits.predicate_mispredict_share,
             "mispredicted as a branch");
}

static void
add_callees (struct annot_flow *flow, const struct annot_row *row)
{
  const struct annot_site *site = row->site;
  if (site->n_callees == 1)
    {
      annot_flow_add (flow, "calls %s", site->callees->function);
      return;
    }
  for (size_t i = 0; i < site->n_callees && i < MAX_SHOWN; i++)
    annot_flow_add (flow, "%s %s %s",
                    annot_format_percent (site->callees[i].calls,
                                          row->counts[ANNOT_KEY_CALLEE], 0)
                        .text,
                    i ? "to" : "of calls to", site->callees[i].function);
  if (site->n_callees > MAX_SHOWN)
    annot_flow_add (flow, "and %zu more", site->n_callees - MAX_SHOWN);
}

/* Only addresses are worth the room here.  */
static void
add_addresses (struct annot_flow *flow, struct annot_pcs pcs, const char *label)
{
  for (size_t i = 0; i < pcs.count && i < MAX_SHOWN && pcs.items[i].address;
       i++)
    annot_flow_add (flow, "%s0x%" PRIx64, i ? "" : label, pcs.items[i].address);
}

/* Whether KEY would only repeat what the counts of ROW have shown.  */
static bool
repeats_counts (const struct annot_results *results,
                const struct annot_row *row, enum annot_key key)
{
  const uint64_t *counts = row->counts;
  switch (key)
    {
    case ANNOT_KEY_DMR:
      return annot_is_measured (results, ANNOT_KEY_D1_MISSES)
             && annot_traffic_of (results, row, ANNOT_SIDE_DATA).references > 0;
    case ANNOT_KEY_MP_BTC:
    case ANNOT_KEY_MP_CTR:
    case ANNOT_KEY_MP_STA:
      return annot_is_measured (results, ANNOT_KEY_MISPREDICTS)
             && (counts[ANNOT_KEY_BRANCHES]
                 || counts[ANNOT_KEY_INDIRECT_BRANCHES]);
    case ANNOT_KEY_PS:
      return annot_is_measured (results, ANNOT_KEY_SQUASHES)
             && counts[ANNOT_KEY_PREDICATES];
    default:
      return false;
    }
}

/* The papers' attributes and the user's.  */
static void
print_bare_attrs (const struct annot_page *page, const struct annot_row *row)
{
  for (size_t i = 0; i < row->site->n_attrs; i++)
    {
      const struct annot_attr *attr = &row->site->attrs[i];
      if (annot_keys[attr->key].role != ANNOT_ROLE_BARE
          || repeats_counts (page->results, row, attr->key))
        continue;
      char number[ANNOT_NUMBER_BYTES];
      char *text = concat (annot_keys[attr->key].name, attr->suffix, " ",
                           annot_attr_value_text (attr, number), NULL);
      annot_end_line (page, start_detail (page, ""), text);
      free (text);
    }
}

static void
print_site (const struct annot_page *page, const struct annot_row *row)
{
  const struct annot_site *site = row->site;
  print_callers (page, site->context);
  struct annot_flow flow = { .page = page, .indent = INDENT };
  add_traits (&flow, annot_traits_of (page->results, row));
  add_callees (&flow, row);
  annot_flow_end (&flow);
  add_addresses (&flow, site->pcs[ANNOT_SIDE_DATA], "data missed at ");
  add_addresses (&flow, site->pcs[ANNOT_SIDE_FETCH], "fetches missed at ");
  annot_flow_end (&flow);
  print_bare_attrs (page, row);
}

void
annot_print_details (const struct annot_page *page, const struct annot_row *row,
                     struct annot_sources *sources)
{
  bool by_site = page->results->grouping == ANNOT_BY_SITE;
  int used = start_detail (page, "");
  if (by_site && page->results->measured)
    used += fprintf (page->out, "%s ", row->site->kind);
  annot_end_line (page, used + fprintf (page->out, "in "),
                  row->site->context->function);
  if (by_site)
    print_site (page, row);

  const char *source = annot_source_line (sources, &row->position);
  if (source)
    annot_end_line (page, start_detail (page, "| "),
                    source + strspn (source, " \t"));
}
