/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the views of misses by data share.  */
#ifndef ANNOT_REPORT_DATA_H
#define ANNOT_REPORT_DATA_H

#include "analysis/data/data.h"
#include "report/columns.h"
#include "report/page.h"

#define ANNOT_UNTRACKED_NOTICE                                                 \
  "To tell heap blocks apart, run a probed build with 'gen_annotate run "      \
  "-Fdata=yes'."

/* What objects and structs are ranked by: the stalls of COST, or in a profile
   that has none, its misses.  */
uint64_t annot_data_weight (const struct annot_data *data,
                            const struct annot_data_cost *cost);

/* The kinds of data misses that RESULTS has, and the count of one in COST.  */
struct annot_columns annot_data_columns (const struct annot_results *results);
uint64_t annot_data_misses (const struct annot_data_cost *cost,
                            enum annot_key key);

/* What to call OBJECT, as "global prices" or "heap from tree.c:9:14", in ARENA.
   If an allocator was inlined into the user's code, the position is there.  */
const char *annot_format_object (const struct annot_data_object *object,
                                 struct annot_arena *arena);

/* What is known of the blocks of OBJECT, as "200 blocks, 4,800 bytes, used as
 * struct node", in the arena of PAGE's results; or null.  */
const char *annot_format_blocks (const struct annot_page *page,
                                 const struct annot_data_object *object);

/* Where to show a PART of the misses of SITE, from 0 to 1.  If that is in a
   system header, it is the user's call that it was inlined through.  Or else it
   is the one that has led to most misses, unless the others could account for
   half of that PART.  */
struct annot_caller annot_users_position (const struct annot_results *results,
                                          const struct annot_site *site,
                                          double part);

/* The part that USER has of its site's misses.  */
double annot_part_of_site (const struct annot_data_user *user);

#endif
