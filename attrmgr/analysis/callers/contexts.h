/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The calling contexts of a profile, joined to its sites.

   A file has a few events for each context, and all events for each site.  So
   whatever the sites of a function have counted is shared among its contexts in
   proportion to the nearest event that those have.  For the events that they do
   have, that gives the file's own numbers.  */
#ifndef ANNOT_ANALYSIS_CALLERS_CONTEXTS_H
#define ANNOT_ANALYSIS_CALLERS_CONTEXTS_H

#include "analysis/results/results.h"
#include "format/contexts.h"
#include "support/memory.h"

/* What the reports call a rest; see format/context-tree.h.  */
#define ANNOT_REST_NAME "(other calls)"

struct annot_context;

/* A function of the machine code.  */
struct annot_host
{
  const struct annot_block *block; /* Or null.  */
  const char *symbol, *function;
  struct annot_position position;
  size_t index;

  /* Its selected sites, with those inlined into it, costliest first.  */
  const struct annot_row **rows;
  size_t n_rows;

  /* There is at least one, if only with no caller.  */
  const struct annot_context **contexts;
  size_t n_contexts;
};

struct annot_context
{
  const struct annot_host *host;      /* Null for a rest.  */
  const struct annot_context *parent; /* Or null.  */
  const struct annot_site *call;      /* It has no counts, and may be null.  */
  size_t index;
  bool is_repeat;         /* Its function is among its callers.  */
  bool is_stray;          /* Or the rest of one.  */
  const uint64_t *counts; /* As the file has them.  */
};

struct annot_contexts
{
  struct annot_arena *arena;
  struct annot_context *all; /* Each comes after its parent.  */
  size_t count;
  struct annot_host **hosts;
  size_t n_hosts;

  htab_t host_table;
  struct annot_named_contexts saved;
};

/* For RESULTS, whose sites are ranked, in its arena.  */
struct annot_contexts *annot_find_contexts (const struct annot_results *results,
                                            struct annot_copies *copies);

/* The host of SITE, which is one of the selected sites or of the calls.  */
const struct annot_host *annot_host_of (const struct annot_contexts *contexts,
                                        const struct annot_site *site);

/* Whether the file has contexts from the kind of run that counts KEY.  */
bool annot_has_contexts (const struct annot_contexts *contexts,
                         enum annot_key key);

/* Share TOTAL, which the sites of HOST have counted of KEY, among its contexts.
   SHARES has a place for each.  */
void annot_share_among_contexts (const struct annot_contexts *contexts,
                                 const struct annot_host *host,
                                 enum annot_key key, uint64_t total,
                                 uint64_t *shares);

/* Fill COSTS with each context's own count of KEY, as annot_figure_of gives it
   if IS_FIGURE.  Those that are not strays add up to the selected sites.  */
void annot_own_costs (const struct annot_contexts *contexts, enum annot_key key,
                      bool is_figure, uint64_t *costs);

/* What the file has of the event KEY in all the contexts under CALL.  */
long double annot_count_under (const struct annot_contexts *contexts,
                               const struct annot_site *call,
                               enum annot_key key);

#endif
