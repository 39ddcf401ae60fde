/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The calls among the functions of the machine code, and what they cost.

   A call has the inclusive costs of the contexts that it led to.  One that
   re-enters a function has none, since they are already in the first call of
   that.  So the calls of a function add up to its inclusive cost.

   A file with no contexts gets estimates.  A function's cost is shared among
   its callers by their numbers of calls, and a call that closes a cycle gets no
   share.  Samples go to the calls that they were taken under.  */
#ifndef ANNOT_ANALYSIS_CALLERS_CALL_GRAPH_H
#define ANNOT_ANALYSIS_CALLERS_CALL_GRAPH_H

#include "analysis/results/results.h"

struct annot_node;

/* The calls from one site to one function.  */
struct annot_arc
{
  const struct annot_site *site; /* Null if the caller is only a name.  */
  struct annot_node *caller, *callee;
  uint64_t calls, samples;
  uint64_t *costs; /* By key; null if no context has this call.  */

  /* For estimates.  */
  bool closes_cycle;
  uint64_t earlier_calls; /* Of the callee's SHARING_CALLS.  */

  struct annot_arc *next;
};

struct annot_node_row
{
  const struct annot_row *row;
  struct annot_node_row *next;
};

struct annot_node
{
  const char *symbol, *function; /* SYMBOL is first, for annot_hash_name.  */
  struct annot_position position;
  size_t id; /* From 1.  */

  struct annot_node_row *rows; /* Its sites, with those inlined into it.  */
  struct annot_arc *arcs;      /* The calls that it makes.  */
  bool is_called;
  struct annot_node *next;

  /* The rest is for estimates.  */
  uint64_t inclusive[ANNOT_N_KEYS]; /* Its own events and its callees'.  */

  /* From outside the probed code, as for main, and from arcs that close no
     cycle.  */
  uint64_t outside_calls, sharing_calls;
  bool has_sampled_calls;

  bool is_seen, is_done;
  struct annot_node *parent;
  struct annot_arc *pending;
};

/* The list of the functions that hold a selected site of RESULTS, or that one
   calls.  It lives in the arena of RESULTS.  */
const struct annot_node *annot_call_graph (const struct annot_results *results);

/* The share that ARC has of its callee's inclusive count KEY.  */
uint64_t annot_arc_cost (const struct annot_results *results,
                         const struct annot_arc *arc, enum annot_key key);

#endif
