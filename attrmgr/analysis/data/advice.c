/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each kind of advice has a rule, which asks for the figures that the cause
   must leave behind.  A rule that is in doubt says nothing.  doc/examples has a
   program for each, with a near miss.  */
#include "analysis/data/advice.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/data/patterns.h"
#include "analysis/data/rules.h"
#include "analysis/data/structs.h"
#include "analysis/data/traits.h"
#include "support/memory.h"

/* A site is worth advice if it has this share of the modelled time, and enough
 * misses to judge by.  */
#define COSTLY_SHARE 0.02
#define MIN_EVENTS 1000

/* A walk down columns that fit in the cache misses in 1 access of 8 at most,
   and one that does not, in nearly all.  */
#define THRASHING_MISS_RATIO 0.5

/* Sorted data give a branch under 1%, and the toss of a coin 50%.  The exit of
   a short loop lies between, and there is little to be done about it.  */
#define UNPREDICTABLE_RATIO 0.2

/* More than it takes to fetch the code of a large program once.  */
#define MIN_FETCH_MISSES 100000

/* Below this size a line holds many of a struct as it is.  */
#define MIN_SPLIT_BYTES 32
#define MAX_NAMED_FIELDS 3

long double
annot_modelled_cycles (const struct annot_results *results)
{
  const uint64_t *totals = results->totals.counts;
  return (long double)totals[ANNOT_KEY_INSTRUCTIONS]
         + totals[ANNOT_KEY_STALL_CYCLES];
}

bool
annot_is_costly (const struct annot_case *subject, long double cycles)
{
  return cycles > 0
         && cycles >= COSTLY_SHARE * annot_modelled_cycles (subject->results);
}

static bool
is_costly (const struct annot_case *subject, long double events,
           uint64_t stall_cycles)
{
  return events >= MIN_EVENTS && annot_is_costly (subject, stall_cycles);
}

bool
annot_waits_for_data (const struct annot_case *subject)
{
  return is_costly (subject, subject->traffic.misses,
                    subject->traffic.stall_cycles);
}

static bool
thrashes (const struct annot_case *subject)
{
  return annot_waits_for_data (subject)
         && subject->traffic.misses
                >= THRASHING_MISS_RATIO * subject->traffic.references;
}

/* How far apart the accesses of a strided site are, or 0.  */
static uint64_t
stride_bytes (const struct annot_case *subject)
{
  uint64_t bytes = annot_step_bytes (subject->row);
  if (annot_pattern_of (subject->results, subject->row) != ANNOT_STRIDED
      || (!bytes
          && !annot_steady_stride (subject->results, subject->row, &bytes)))
    return 0;
  return bytes;
}

static const char *
advise_interchange (const struct annot_case *subject)
{
  if (!thrashes (subject)
      || strcmp (annot_label_of (subject->row, ANNOT_KEY_DATA_NEST),
                 ANNOT_NEST_COLUMNS)
             != 0)
    return NULL;
  return "interchange these loops, if their order is free: the inner one takes "
         "a new line on each trip, and the outer one would go along it";
}

/* How many lines of CACHE a walk of STRIDE bytes can reach.  */
static uint64_t
lines_in_reach (const struct annot_cache_geometry *cache, uint64_t stride)
{
  uint64_t way_bytes = cache->size_bytes / cache->ways, common = way_bytes;
  for (uint64_t other = stride, rest; other; common = other, other = rest)
    rest = common % other;
  return cache->size_bytes
         / (common > cache->line_bytes ? common : cache->line_bytes);
}

/* Whether the next column is in the same lines.  Where the source does not say,
   it is a sign that they seldom come from memory.  */
static bool
uses_lines_again (const struct annot_case *subject)
{
  return *annot_label_of (subject->row, ANNOT_KEY_DATA_NEST)
         || (annot_is_measured (subject->results, ANNOT_KEY_LL_MISSES)
             && subject->row->counts[ANNOT_KEY_LL_MISSES]
                    < subject->traffic.misses / 4);
}

/* A column that a cache has room for, but not in the few sets that it falls in.
   The stride breaks once in each column, which gives their length.  */
static const char *
advise_padding_rows (const struct annot_case *subject)
{
  const struct annot_machine *model = subject->results->model;
  uint64_t stride = stride_bytes (subject);
  double share = annot_traits_of (subject->results, subject->row).stride_share;
  if (!model || !stride || !(share < 1) || !uses_lines_again (subject))
    return NULL;

  double column_lines = 1 / (1 - share);
  for (enum annot_cache_id id = ANNOT_DCACHE; id <= ANNOT_L2; id++)
    {
      const struct annot_cache_geometry *cache = &model->caches[id];
      uint64_t reach = lines_in_reach (cache, stride);
      if (cache->size_bytes && column_lines > (double)reach
          && 2 * column_lines * cache->line_bytes <= cache->size_bytes)
        return annot_format_text (
            subject->arena,
            "pad this array against conflicts: rows of %" PRIu64
            " bytes leave a column only %" PRIu64 " lines of %s; add %" PRIu32
            " bytes to each row",
            stride, reach, id == ANNOT_DCACHE ? "D1" : "L2", cache->line_bytes);
    }
  return NULL;
}

/* Whether a scan loses its line between one trip and the next.  In a loop that
   is too short to fill the cache, only a conflict does that.  */
static bool
loses_own_line (const struct annot_case *subject)
{
  const struct annot_results *results = subject->results;
  const struct annot_row *row = subject->row;
  uint64_t step = annot_step_bytes (row), stride;
  if (!results->model || !step || !annot_steady_stride (results, row, &stride)
      || 2 * stride > subject->data->line_bytes)
    return false;
  const struct annot_cache_geometry *d1 = &results->model->caches[ANNOT_DCACHE];
  return 2 * results->totals.counts[ANNOT_KEY_D1_MISSES]
             / subject->traffic.references
         < (long double)d1->size_bytes / d1->line_bytes / 2;
}

static const char *
advise_padding (const struct annot_case *subject)
{
  if (!thrashes (subject))
    return NULL;
  const char *rows = advise_padding_rows (subject);
  if (rows
      || !(loses_own_line (subject)
           || annot_traits_of (subject->results, subject->row).conflict_share
                  >= THRASHING_MISS_RATIO))
    return rows;
  return annot_format_text (
      subject->arena,
      "pad this array against conflicts: its lines fall in the same "
      "sets as others in use; shift each array or row by %" PRIu64
      " bytes more than the last",
      subject->data->line_bytes);
}

/* The names of the first few hot fields of TYPE.  */
static const char *
name_hot_fields (const struct annot_case *subject,
                 const struct annot_struct *type)
{
  const char *names = "";
  for (size_t i = 0, named = 0; i < type->n_fields; i++)
    if (type->fields[i].is_hot)
      {
        if (named++ == MAX_NAMED_FIELDS)
          return annot_format_text (subject->arena, "%s, ...", names);
        names = annot_format_text (subject->arena, "%s%s%s", names,
                                   *names ? ", " : "", type->fields[i].name);
      }
  return names;
}

/* Only in a walk from one struct to the next is it sure that the room which is
   saved will hold something useful.  One that only fills them is passed over.
 */
static const char *
advise_split (const struct annot_case *subject)
{
  if (!annot_waits_for_data (subject) || !subject->row->counts[ANNOT_KEY_READS])
    return NULL;
  struct annot_field *field;
  const struct annot_struct *type
      = annot_struct_of (subject->data, subject->row, &field);
  if (!field || !field->is_hot || type->bytes < MIN_SPLIT_BYTES
      || type->hot_bytes > type->bytes / 2)
    return NULL;

  uint64_t stride = stride_bytes (subject);
  if (stride ? stride != type->bytes
             : annot_pattern_of (subject->results, subject->row)
                   != ANNOT_SEQUENTIAL)
    return NULL;
  return annot_format_text (
      subject->arena,
      "split this struct: %" PRIu64 " of the %" PRIu64
      " bytes of %s are hot (%s); keep those in an array of their own",
      type->hot_bytes, type->bytes, type->name,
      name_hot_fields (subject, type));
}

static const char *
advise_branch (const struct annot_case *subject)
{
  const uint64_t *counts = subject->row->counts;
  long double mispredicts = counts[ANNOT_KEY_MISPREDICTS];
  if (!is_costly (subject, mispredicts, counts[ANNOT_KEY_BRANCH_STALL_CYCLES])
      || mispredicts < UNPREDICTABLE_RATIO * counts[ANNOT_KEY_BRANCHES]
      || !counts[ANNOT_KEY_BRANCHES])
    return NULL;
  return annot_format_text (
      subject->arena,
      "this branch is unpredictable, with %.0Lf%% mispredicted: compute "
      "the result without it, or sort the data that it tests",
      100 * mispredicts / counts[ANNOT_KEY_BRANCHES]);
}

/* Fetches miss a little everywhere, so the worst site speaks for them all.  */
static const char *
advise_layout (const struct annot_case *subject)
{
  const struct annot_results *results = subject->results;
  const struct annot_ranking *missing = &results->missing[ANNOT_SIDE_FETCH];
  struct annot_traffic fetches
      = annot_traffic_of (results, &results->totals, ANNOT_SIDE_FETCH);
  if (!missing->count || missing->rows[0] != subject->row
      || fetches.misses < MIN_FETCH_MISSES
      || !annot_is_costly (subject, fetches.stall_cycles))
    return NULL;
  return annot_format_text (
      subject->arena,
      "pack the hot code together: the program waits for instructions %.0Lf%% "
      "of the time, most of all here; unless you do already, build it with its "
      "profile, as 'gen_annotate optimize' does",
      100 * (long double)fetches.stall_cycles
          / annot_modelled_cycles (results));
}

struct annot_advice
annot_advice_of (const struct annot_results *results,
                 const struct annot_data *data, const struct annot_row *row)
{
  static const struct
  {
    const char *kind;
    const char *(*advise) (const struct annot_case *);
    bool edits_site; /* And not just the data that it uses.  */
  } rules[ANNOT_MAX_ADVICE] = { { "interchange", advise_interchange, true },
                                { "pad", advise_padding, false },
                                { "split", advise_split, true },
                                { "group", annot_advise_grouping, false },
                                { "buckets", annot_advise_buckets, false },
                                { "array", annot_advise_array, false },
                                { "reserve", annot_advise_reserving, false },
                                { "branch", advise_branch, true },
                                { "layout", advise_layout, false } };

  bool is_users = !annot_is_in_system_header (&row->site->position);
  struct annot_case subject
      = { results, data, row, annot_traffic_of (results, row, ANNOT_SIDE_DATA),
          results->arena };
  struct annot_advice advice = { 0 };
  for (size_t i = 0; i < ANNOT_MAX_ADVICE; i++)
    if (is_users || !rules[i].edits_site)
      {
        advice.items[advice.count].kind = rules[i].kind;
        advice.items[advice.count].text = rules[i].advise (&subject);
        advice.count += advice.items[advice.count].text != NULL;
      }
  return advice;
}
