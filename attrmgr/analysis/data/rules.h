/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the rules of advice.h share.  A rule returns its text, or null.  */
#ifndef ANNOT_ANALYSIS_DATA_RULES_H
#define ANNOT_ANALYSIS_DATA_RULES_H

#include "analysis/data/data.h"

/* The site that a rule is asked about.  */
struct annot_case
{
  const struct annot_results *results;
  const struct annot_data *data;
  const struct annot_row *row;
  struct annot_traffic traffic;
  struct annot_arena *arena; /* For the texts.  */
};

/* A cycle for each instruction, and the stalls.  */
long double annot_modelled_cycles (const struct annot_results *results);

/* Whether so many CYCLES are worth advice.  */
bool annot_is_costly (const struct annot_case *subject, long double cycles);

/* Whether the site's misses are worth advice.  */
bool annot_waits_for_data (const struct annot_case *subject);

/* node-rules.c: for data that is reached through pointers.  */
const char *annot_advise_buckets (const struct annot_case *subject);
const char *annot_advise_array (const struct annot_case *subject);
const char *annot_advise_grouping (const struct annot_case *subject);

/* growth-rule.c.  */
const char *annot_advise_reserving (const struct annot_case *subject);

#endif
