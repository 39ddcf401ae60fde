/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Adding sites up into rows, and putting those in order.  */
#ifndef ANNOT_ANALYSIS_RESULTS_RANKING_H
#define ANNOT_ANALYSIS_RESULTS_RANKING_H

#include "analysis/results/results.h"

/* Add the counts of SITE to ROW, or return the one that overflows.  */
const struct annot_attr *annot_add_site (struct annot_row *row,
                                         const struct annot_site *site);

/* The COUNT SITES, which are of RESULTS, gathered by GROUPING.  */
struct annot_ranking annot_rank (const struct annot_results *results,
                                 const struct annot_site *sites, size_t count,
                                 enum annot_grouping grouping);

/* The sites of RESULTS that missed on SIDE, by the cycles that this cost.  */
struct annot_ranking annot_rank_missing (const struct annot_results *results,
                                         enum annot_side side);

#endif
