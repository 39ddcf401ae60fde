/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A profile's data misses by what was missed.  There are two views, and each
   adds up to the totals of the sites: by the object that held the address, and
   by the struct and field that the source names.  */
#ifndef ANNOT_ANALYSIS_DATA_DATA_H
#define ANNOT_ANALYSIS_DATA_DATA_H

#include "analysis/results/results.h"

/* Summed over all runs.  The stalls are those for data alone.  */
struct annot_data_cost
{
  uint64_t d1_misses, l2_misses, ll_misses, stall_cycles;
};

/* What one site spent on one object.  */
struct annot_data_user
{
  const struct annot_row *row;
  struct annot_data_cost cost;
};

/* A global, the stacks, or all blocks that one statement allocated.  */
struct annot_data_object
{
  /* "global", "stack" or "heap"; "other" for memory that is none of those, and
     "unknown" for what a run without data=yes could not tell.  */
  const char *kind;

  /* A global's own.  For the heap, "FILE:LINE:COLUMN" of the statement.
     Otherwise the same as KIND.  */
  const char *name;

  /* For the heap only: the statement's function, and the "FILE:LINE:COLUMN" of
     the calls that it was inlined through, between '<', or null.  */
  const char *function, *inlined_at;

  uint64_t blocks, bytes; /* All that it allocated; 0 if that is not known.  */

  /* For the heap: the struct that its misses name, or null.  */
  const char *type;

  struct annot_data_cost cost;
  struct annot_data_user *users; /* Costliest first.  */
  size_t n_users;
};

struct annot_field
{
  const char *name;
  uint64_t offset, bytes;
  uint64_t accesses;
  bool is_hot; /* For its size, it is used nearly as much as any.  */
  struct annot_data_cost cost;
};

struct annot_struct
{
  const char *name;
  uint64_t bytes, hot_bytes;
  struct annot_data_cost cost;
  struct annot_data_cost whole_cost; /* The part that is for no one field.  */
  struct annot_field *fields;        /* In their order, used or not.  */
  size_t n_fields;
};

struct annot_data
{
  bool is_tracked; /* Some run had data=yes.  */
  uint64_t line_bytes;
  struct annot_data_cost total;

  /* The objects and structs that missed, costliest first.  */
  struct annot_data_object *objects;
  size_t n_objects;
  struct annot_struct *structs;
  size_t n_structs;
  struct annot_data_cost outside_structs;
};

/* The view by object of the sites of RESULTS, in its arena.  structs.h adds the
   view by struct.  */
struct annot_data *annot_find_objects (const struct annot_results *results);

struct annot_data_cost annot_data_cost_of (const struct annot_results *results,
                                           const struct annot_row *row);
void annot_data_cost_add (struct annot_data_cost *sum,
                          struct annot_data_cost more);

/* For sorting: the costlier comes first.  */
int annot_data_cost_compare (const struct annot_data_cost *a,
                             const struct annot_data_cost *b);

#endif
