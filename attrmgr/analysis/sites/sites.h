/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The sites of a profile.  A site is a statement, or one inlined copy of it.

   Here and in the reports, a "function" is a demangled name, and a "symbol" is
   the name that the linker knows.  */
#ifndef ANNOT_ANALYSIS_SITES_SITES_H
#define ANNOT_ANALYSIS_SITES_SITES_H

#include "analysis/sites/copies.h"
#include "format/profile.h"

/* The two first-level caches.  */
enum annot_side
{
  ANNOT_SIDE_DATA,
  ANNOT_SIDE_FETCH,
  ANNOT_N_SIDES
};

struct annot_pc
{
  const char *symbol;
  uint64_t offset;
  uint64_t misses;
  uint64_t address; /* 0 unless a binary has given it.  */
};

/* Most misses first.  */
struct annot_pcs
{
  struct annot_pc *items;
  size_t count;
};

struct annot_callee
{
  const char *function;
  uint64_t calls;
  bool probed; /* The profile has a block for it.  */
};

/* Samples alone do not tell a load from a sum.  */
#define ANNOT_UNKNOWN_KIND "unknown"

struct annot_site
{
  const struct annot_function_copy *copy;
  uint32_t op;
  const char *kind;
  struct annot_position position;

  /* Everything that the file says of it.  */
  const struct annot_attr *attrs;
  size_t n_attrs;

  struct annot_callee *callees; /* Most called first.  */
  size_t n_callees;

  struct annot_pcs pcs[ANNOT_N_SIDES];
};

/* The first attribute KEY of SITE, or null.  */
const struct annot_attr *annot_site_attr (const struct annot_site *site,
                                          enum annot_key key);

/* Whether TEXT is a kind of site.  */
bool annot_is_kind (const char *text);

/* Put the most called of COUNT CALLEES first.  */
void annot_sort_callees (struct annot_callee *callees, size_t count,
                         struct annot_arena *arena);

/* The file that defines the function whose code holds SITE, or null.  */
const char *annot_outermost_source (const struct annot_site *site);

/* The ops of the settled PROFILE that have more than a position, in the order
   of the file.  They live in PROFILE's arena.  */
struct annot_site *annot_collect_sites (const struct annot_profile *profile,
                                        size_t *n_sites);

#endif
