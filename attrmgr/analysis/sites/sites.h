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

  /* For a call that stands for the cost of other code: the costliest site of
     that.  Otherwise null.  */
  const struct annot_site *origin;
};

/* The first attribute KEY of SITE, or null.  */
const struct annot_attr *annot_site_attr (const struct annot_site *site,
                                          enum annot_key key);

/* Whether TEXT is a kind of site.  */
bool annot_is_kind (const char *text);

/* Put the most called of COUNT CALLEES first.  */
void annot_sort_callees (struct annot_callee *callees, size_t count,
                         struct annot_arena *arena);

/* For a SITE in a system header, the innermost call from the user's own code
   that it was inlined through, whose source says more than the site's; else
   null. */
const struct annot_caller *annot_own_caller (const struct annot_site *site);

/* A call as a site with no counts, in ARENA: OP of COPY, or the inlined CALLER,
   which has a block.  */
struct annot_site *annot_call_site (const struct annot_function_copy *copy,
                                    uint32_t op, struct annot_arena *arena);
struct annot_site *annot_inlined_call_site (const struct annot_caller *caller,
                                            struct annot_arena *arena);

/* The ops of the settled PROFILE that have more than a position, in the order
   of the file.  They live in PROFILE's arena.  */
struct annot_site *annot_collect_sites (const struct annot_profile *profile,
                                        struct annot_copies *copies,
                                        size_t *n_sites);

#endif
