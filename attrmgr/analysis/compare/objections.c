/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/compare/objections.h"

#include <inttypes.h>
#include <signal.h>

#include "format/header.h"

/* A program that prints its usage and exits runs a few dozen instructions of
   its own, and takes a sample or two.  */
#define MIN_INSTRUCTIONS 1000
#define MIN_SAMPLES 10

/* Work that falls by more than this factor was skipped, and not made faster. */
#define MAX_SPEEDUP 100

static const char *
find_death (const struct annot_diff *diff, enum annot_version version)
{
  const struct annot_results *results = diff->results[version];
  uint64_t number
      = annot_header_count (results->profile->header, ANNOT_KEY_KILLED_BY, "");
  if (!number)
    return NULL;
  return annot_format_text (results->arena,
                            "the %s run was killed by signal %" PRIu64 " (%s)",
                            annot_version_names[version], number,
                            number < NSIG ? strsignal (number) : "unknown");
}

/* The least count of KEY that VERSION must have for each run.  */
static long double
least_work (const struct annot_diff *diff, enum annot_version version,
            enum annot_key key)
{
  long double least = key == ANNOT_KEY_SAMPLES ? MIN_SAMPLES : MIN_INSTRUCTIONS;
  long double share
      = annot_per_run (diff, &diff->totals, ANNOT_BEFORE, key) / MAX_SPEEDUP;
  return version == ANNOT_AFTER && share > least ? share : least;
}

static const char *
find_idleness (const struct annot_diff *diff, enum annot_version version)
{
  const struct annot_results *results = diff->results[version];
  enum annot_key key = diff->measured & ANNOT_KEY_BIT (ANNOT_KEY_INSTRUCTIONS)
                           ? ANNOT_KEY_INSTRUCTIONS
                           : ANNOT_KEY_SAMPLES;
  if (results->n_selected == 0)
    return annot_format_text (results->arena, "the %s run counted nothing",
                              annot_version_names[version]);

  long double work = annot_per_run (diff, &diff->totals, version, key);
  long double least = least_work (diff, version, key);
  if (work >= least || !(diff->measured & ANNOT_KEY_BIT (key)))
    return NULL;
  return annot_format_text (
      results->arena, "the %s run did next to nothing (%s: %.0Lf, under %.0Lf)",
      annot_version_names[version], annot_keys[key].name, work, least);
}

const char *
annot_find_objection (const struct annot_diff *diff)
{
  const char *death
      = find_death (diff, ANNOT_AFTER) ?: find_death (diff, ANNOT_BEFORE);
  const char *idleness
      = find_idleness (diff, ANNOT_AFTER) ?: find_idleness (diff, ANNOT_BEFORE);
  return death ?: idleness;
}
