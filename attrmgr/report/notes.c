/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/notes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/data/advice.h"
#include "analysis/data/patterns.h"
#include "analysis/data/traits.h"
#include "report/page.h"
#include "support/memory.h"
#include "support/short-name.h"

/* The most callees, or addresses, that are listed for a site.  */
#define MAX_SHOWN 3

#define NAME_WIDTH 70

struct writer
{
  struct annot_arena *arena;
  struct annot_note **end;
  bool starts_line, is_advice;
};

static void
add_text (struct writer *writer, const char *text)
{

  struct annot_note *note = ANNOT_NEW (writer->arena, struct annot_note, 1);
  *note = (struct annot_note){ .text = text,
                               .starts_line = writer->starts_line,
                               .is_advice = writer->is_advice };
  *writer->end = note;
  writer->end = &note->next;
  writer->starts_line = false;
}

/* Add a note, formatted as by printf.  */
#define ADD(writer, ...)                                                       \
  add_text (writer, annot_format_text ((writer)->arena, __VA_ARGS__))

static void
add_share (struct writer *writer, double share, const char *label)
{
  if (!isnan (share))
    ADD (writer, "%s %s", annot_format_percent (share, 1, 0).text, label);
}

static void
add_traits (struct writer *writer, struct annot_traits traits)
{
  if (traits.stride_bytes)
    ADD (writer, "stride of %" PRId64 " bytes in %s of misses",
         traits.stride_bytes,
         annot_format_percent (traits.stride_share, 1, 0).text);
  add_share (writer, traits.compulsory_share, "compulsory");
  add_share (writer, traits.capacity_share, "capacity");
  add_share (writer, traits.conflict_share, "conflict");
  add_share (writer, traits.reuse_ratio, "reused");
  if (!isnan (traits.trip_count))
    ADD (writer, "trip count %s", annot_format_number (traits.trip_count).text);
  add_share (writer, traits.squash_share, "squashed");
  add_share (writer, traits.predicate_mispredict_share,
             "mispredicted as a branch");
}

static void
add_callees (struct writer *writer, const struct annot_row *row)
{
  const struct annot_site *site = row->site;
  for (size_t i = 0; i < site->n_callees && i < MAX_SHOWN; i++)
    {
      char *name = annot_short_name (site->callees[i].function, NAME_WIDTH);
      if (site->n_callees == 1)
        ADD (writer, "calls %s", name);
      else
        ADD (writer, "%s %s %s",
             annot_format_percent (site->callees[i].calls,
                                   row->counts[ANNOT_KEY_CALLEE], 0)
                 .text,
             i ? "to" : "of calls to", name);
      free (name);
    }
  if (site->n_callees > MAX_SHOWN)
    ADD (writer, "and %zu more", site->n_callees - MAX_SHOWN);
}

/* Only addresses are worth the room here.  */
static void
add_addresses (struct writer *writer, struct annot_pcs pcs, const char *label)
{
  for (size_t i = 0; i < pcs.count && i < MAX_SHOWN && pcs.items[i].address;
       i++)
    ADD (writer, "%s0x%" PRIx64, i ? "" : label, pcs.items[i].address);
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
add_bare_attrs (struct writer *writer, const struct annot_results *results,
                const struct annot_row *row)
{
  for (size_t i = 0; i < row->site->n_attrs; i++)
    {
      const struct annot_attr *attr = &row->site->attrs[i];
      if (annot_keys[attr->key].role != ANNOT_ROLE_BARE
          || repeats_counts (results, row, attr->key))
        continue;
      char number[ANNOT_NUMBER_BYTES];
      writer->starts_line = true;
      ADD (writer, "%s%s %s", annot_keys[attr->key].name, attr->suffix,
           annot_attr_value_text (attr, number));
    }
}

static void
add_advice (struct writer *writer, struct annot_advice advice)
{
  writer->is_advice = true;
  for (size_t i = 0; i < advice.count; i++)
    {
      writer->starts_line = true;
      ADD (writer, "%s", advice.items[i].text);
    }
}

const struct annot_note *
annot_notes_on (const struct annot_results *results,
                const struct annot_row *row)
{
  const struct annot_pcs *pcs = row->site->pcs;
  struct annot_note *notes = NULL;
  struct writer writer = { results->arena, &notes, .starts_line = true };
  const char *pattern = annot_pattern_name (annot_pattern_of (results, row));
  if (pattern)
    ADD (&writer, "%s", pattern);
  add_traits (&writer, annot_traits_of (results, row));
  add_callees (&writer, row);
  writer.starts_line = true;
  add_addresses (&writer, pcs[ANNOT_SIDE_DATA], "data missed at ");
  add_addresses (&writer, pcs[ANNOT_SIDE_FETCH], "fetches missed at ");
  add_bare_attrs (&writer, results, row);
  add_advice (&writer, annot_advice_of (results, results->data, row));
  return notes;
}
