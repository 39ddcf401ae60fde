/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The order in which a site goes through its data.  Each ROW here is one of
   the sites of RESULTS.  */
#ifndef ANNOT_ANALYSIS_DATA_PATTERNS_H
#define ANNOT_ANALYSIS_DATA_PATTERNS_H

#include "analysis/results/results.h"
#include "format/data-names.h"

enum annot_pattern
{
  ANNOT_NO_PATTERN, /* It hardly misses, or the profile does not tell.  */
  ANNOT_SEQUENTIAL,
  ANNOT_STRIDED,
  ANNOT_INDIRECT,
  ANNOT_POINTER_CHASE,
  ANNOT_TREE_TRAVERSAL
};

enum annot_pattern annot_pattern_of (const struct annot_results *results,
                                     const struct annot_row *row);

/* As "pointer chase", or null for ANNOT_NO_PATTERN.  */
const char *annot_pattern_name (enum annot_pattern pattern);

/* The traversals of trees that start at a site, by their orders.  */
struct annot_traversals
{
  const char *order; /* The one with the most nodes, or null for none.  */
  uint64_t traversals[ANNOT_N_ORDERS], nodes[ANNOT_N_ORDERS];
  uint64_t all_traversals, all_nodes;
};

struct annot_traversals annot_traversals_of (const struct annot_row *row);

/* The sites of RESULTS that start traversals, by the nodes that they reach.  */
struct annot_ranking
annot_rank_traversals (const struct annot_results *results);

/* The site's text label KEY, or the empty string.  */
const char *annot_label_of (const struct annot_row *row, enum annot_key key);

/* Whether the site's "data_address" is KIND, such as ANNOT_ADDRESS_LINK.  */
bool annot_has_address (const struct annot_row *row, const char *kind);

/* How far the source moves the site's address in each trip of its loop, or 0
   if that is not a constant.  */
uint64_t annot_step_bytes (const struct annot_row *row);

/* The distance between most of the site's misses, up or down.  False if they
   keep none.  */
bool annot_steady_stride (const struct annot_results *results,
                          const struct annot_row *row, uint64_t *bytes);

/* The size of a line of the first-level data cache.  */
uint64_t annot_line_bytes (const struct annot_results *results);

#endif
