/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Advice on nodes: hash chains, lists that are scanned, and fields that lie
   apart.  The profile does not say which loop a site is in.  So these rules
   look for its companions: sites of the same compiled function that happen
   about as often.  */
#include "analysis/data/rules.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "analysis/data/patterns.h"
#include "analysis/data/structs.h"
#include "analysis/data/traits.h"
#include "base/text.h"
#include "support/memory.h"

/* A loop's test runs once more or less than its body.  In the shortest loop
   that matters here, that is this share.  */
#define COMPANION_TOLERANCE 0.25

/* A table with a bucket for each entry has searches of one or two nodes.  */
#define LONG_CHAIN_NODES 4

/* No search of a balanced tree or a sound hash table is so long.  */
#define SCAN_NODES 64

/* Of the sites that FITS accepts, the companion whose count KEY is nearest to
   the subject's executions; or null.  FITS may be null.  */
static const struct annot_row *
find_companion (const struct annot_case *subject, enum annot_key key,
                bool (*fits) (const struct annot_case *,
                              const struct annot_row *))
{
  const struct annot_ranking *sites = &subject->results->sites;
  const char *function = annot_host_symbol (subject->row->site->copy);
  double executions = (double)subject->row->counts[ANNOT_KEY_EXECUTIONS];
  double least = COMPANION_TOLERANCE * executions;
  const struct annot_row *nearest = NULL;
  for (size_t i = 0; i < sites->count; i++)
    {
      const struct annot_row *row = sites->rows[i];
      double difference = fabs ((double)row->counts[key] - executions);
      if (difference < least
          && strcmp (annot_host_symbol (row->site->copy), function) == 0
          && (!fits || fits (subject, row)))
        {
          nearest = row;
          least = difference;
        }
    }
  return nearest;
}

/* The average trips of the subject's loop, or NaN.  */
static double
nodes_visited (const struct annot_case *subject)
{
  const struct annot_row *loop
      = find_companion (subject, ANNOT_KEY_LOOP_ITERATIONS, NULL);
  return loop ? annot_traits_of (subject->results, loop).trip_count : NAN;
}

const char *
annot_advise_buckets (const struct annot_case *subject)
{
  if (!annot_waits_for_data (subject)
      || !annot_has_address (subject->row, ANNOT_ADDRESS_BUCKET))
    return NULL;
  double nodes = nodes_visited (subject);
  if (!(nodes >= LONG_CHAIN_NODES))
    return NULL;
  return annot_format_text (
      subject->arena,
      "shorten these hash chains: a search visits %.0f nodes on average; give "
      "the table more buckets, or a hash that spreads its keys",
      nodes);
}

static const char *
callee_of (const struct annot_row *row)
{
  return row->site->n_callees ? row->site->callees->function : "";
}

/* The C++ library steps through a map or a set by a call.  */
static bool
steps_through_tree (const struct annot_case *subject,
                    const struct annot_row *row)
{
  (void)subject;
  return annot_starts_with (callee_of (row), "std::_Rb_tree_increment");
}

/* Taking a container apart says nothing of how it is used.  */
static bool
frees_node (const struct annot_case *subject, const struct annot_row *row)
{
  (void)subject;
  return fnmatch ("@(*free|operator delete*)", callee_of (row), FNM_EXTMATCH)
         == 0;
}

static bool
is_hash_table_member (const char *symbol)
{
  return fnmatch ("_ZN?(K)St10_Hashtable*", symbol, FNM_EXTMATCH) == 0;
}

/* Nor do a hash table's own walks, to search or to grow, in the C++ library.
   A scan by the program goes through an iterator.  */
static bool
is_inside_hash_table (const struct annot_function_copy *copy)
{
  for (const struct annot_caller *caller = copy->caller; caller;
       caller = caller->outer)
    if (is_hash_table_member (caller->symbol))
      return true;
  return is_hash_table_member (copy->symbol);
}

const char *
annot_advise_array (const struct annot_case *subject)
{
  if (!annot_waits_for_data (subject)
      || is_inside_hash_table (subject->row->site->copy)
      || !(annot_has_address (subject->row, ANNOT_ADDRESS_LINK)
           || (annot_has_address (subject->row, ANNOT_ADDRESS_TREE)
               && find_companion (subject, ANNOT_KEY_CALLS,
                                  steps_through_tree))))
    return NULL;
  double nodes = nodes_visited (subject);
  if (!(nodes >= SCAN_NODES)
      || find_companion (subject, ANNOT_KEY_CALLS, frees_node))
    return NULL;
  return annot_format_text (
      subject->arena,
      "keep these elements in an array or a vector: this loop goes through "
      "%.0f nodes at a time, and must wait for each to find the next",
      nodes);
}

/* Whether A and B were written in one function, with no loop ending between
   them.  Ops are numbered in the order of the source.  */
static bool
share_loop (const struct annot_results *results, const struct annot_site *a,
            const struct annot_site *b)
{
  if (a->copy != b->copy)
    return false;
  for (size_t i = 0; i < results->sites.count; i++)
    {
      const struct annot_row *row = results->sites.rows[i];
      if (row->site->copy == a->copy && row->counts[ANNOT_KEY_LOOP_ITERATIONS]
          && (row->site->op > a->op) != (row->site->op > b->op))
        return false;
    }
  return true;
}

/* Whether ROW misses about as often as the subject, in an earlier field of its
   struct that could share its cache line and does not.  */
static bool
misses_apart (const struct annot_case *subject, const struct annot_row *row)
{
  struct annot_field *own, *other;
  uint64_t line_bytes = subject->data->line_bytes;
  return annot_struct_of (subject->data, subject->row, &own)
             == annot_struct_of (subject->data, row, &other)
         && other && other->offset + line_bytes <= own->offset
         && own->bytes + other->bytes <= line_bytes / 2
         && 2 * row->counts[ANNOT_KEY_D1_MISSES] >= subject->traffic.misses
         && share_loop (subject->results, subject->row->site, row->site);
}

const char *
annot_advise_grouping (const struct annot_case *subject)
{
  if (!annot_waits_for_data (subject))
    return NULL;
  struct annot_field *field, *other;
  const struct annot_struct *type
      = annot_struct_of (subject->data, subject->row, &field);
  const struct annot_row *companion
      = field && !annot_starts_with (type->name, "std::")
            ? find_companion (subject, ANNOT_KEY_EXECUTIONS, misses_apart)
            : NULL;
  if (!companion)
    return NULL;
  annot_struct_of (subject->data, companion, &other);
  return annot_format_text (
      subject->arena,
      "move these fields together: %s and %s of %s are used together but lie "
      "%" PRIu64 " bytes apart, so each takes a miss",
      other->name, field->name, type->name, field->offset - other->offset);
}
