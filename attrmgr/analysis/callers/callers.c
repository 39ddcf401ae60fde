/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/callers/callers.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/callers/contexts.h"
#include "base/sort.h"
#include "support/weights.h"

static int
rank_own_code (const struct annot_judge *judge, const struct annot_site *site)
{
  (void)judge;
  return annot_is_own_line (&site->position) || annot_own_caller (site);
}

const struct annot_judge annot_own_code_judge = { rank_own_code };

/* The call that answers for a context.  With none, the rank is 0.  */
struct verdict
{
  const struct annot_site *call;
  int rank;
};

struct passing
{
  const struct annot_results *results;
  struct verdict *verdicts; /* By context.  */
  struct annot_site *sites; /* The result so far.  */
  size_t count;
};

/* The sites of HOST that have one RANK.  */
struct peers
{
  const struct annot_host *host;
  int rank;
  const struct annot_row **rows;
  size_t count;
};

static struct verdict *
judge_contexts (const struct annot_contexts *contexts,
                const struct annot_judge *judge)
{
  struct verdict *verdicts = XCNEWVEC (struct verdict, contexts->count);
  for (size_t i = 0; i < contexts->count; i++)
    {
      const struct annot_context *context = &contexts->all[i];
      if (context->parent)
        verdicts[i] = verdicts[context->parent->index];
      int rank = context->call ? judge->rank (judge, context->call) : 0;
      if (rank > 0 && rank >= verdicts[i].rank)
        verdicts[i] = (struct verdict){ context->call, rank };
    }
  return verdicts;
}

/* The call that takes the cost of PEERS in the Ith context of their host, or
   null.  */
static const struct annot_site *
taker (const struct passing *passing, const struct peers *peers, size_t i)
{
  struct verdict verdict = passing->verdicts[peers->host->contexts[i]->index];
  return verdict.rank > peers->rank ? verdict.call : NULL;
}

/* Add a site for each call that takes a part of PEERS.  Set the TOTAL of each
   of KEPT to what is left of that event, and its WHOLE to what there was.  */
static void
add_takers (struct passing *passing, const struct peers *peers,
            struct annot_sharing *kept)
{
  const struct annot_results *results = passing->results;
  size_t n_contexts = peers->host->n_contexts;
  uint64_t *shares = XCNEWVEC (uint64_t, ANNOT_N_KEYS * n_contexts);
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (annot_is_measured (results, key) || key == results->cost_key)
      {
        for (size_t i = 0; i < peers->count; i++)
          kept[key].total += peers->rows[i]->counts[key];
        kept[key].whole = kept[key].total;
        annot_share_among_contexts (results->contexts, peers->host, key,
                                    kept[key].total, &shares[key * n_contexts]);
      }

  for (size_t i = 0; i < n_contexts; i++)
    {
      if (!taker (passing, peers, i))
        continue;
      struct annot_site call = *taker (passing, peers, i);
      struct annot_attr *attrs = NULL;
      for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
        if (shares[key * n_contexts + i])
          {
            struct annot_attr attr
                = { .key = key,
                    .suffix = "",
                    .value.count = shares[key * n_contexts + i] };
            ANNOT_APPEND (results->arena, attrs, call.n_attrs, attr);
            kept[key].total -= attr.value.count;
          }
      call.attrs = attrs;
      call.origin = peers->rows[0]->site;
      if (attrs)
        passing->sites[passing->count++] = call;
    }
  free (shares);
}

/* Add SITE with only its part of what is KEPT, unless that is nothing.  */
static void
add_remainder (struct passing *passing, struct annot_site site,
               struct annot_sharing *kept)
{
  struct annot_attr *attrs = NULL;
  size_t count = 0;
  for (size_t i = 0; i < site.n_attrs; i++)
    {
      struct annot_attr attr = site.attrs[i];
      if (kept[attr.key].total
          && (attr.value.count
              = annot_next_share (&kept[attr.key], attr.value.count)))
        ANNOT_APPEND (passing->results->arena, attrs, count, attr);
    }
  site.attrs = attrs;
  site.n_attrs = count;
  if (count)
    passing->sites[passing->count++] = site;
}

static void
pass_on (struct passing *passing, const struct peers *peers)
{
  bool is_taken = false;
  for (size_t i = 0; i < peers->host->n_contexts && peers->count; i++)
    is_taken |= taker (passing, peers, i) != NULL;
  if (!is_taken)
    {
      for (size_t i = 0; i < peers->count; i++)
        passing->sites[passing->count++] = *peers->rows[i]->site;
      return;
    }

  struct annot_sharing kept[ANNOT_N_KEYS] = { 0 };
  add_takers (passing, peers, kept);
  for (size_t i = 0; i < peers->count; i++)
    add_remainder (passing, *peers->rows[i]->site, kept);
}

struct annot_site *
annot_pass_to_callers (const struct annot_results *results,
                       const struct annot_judge *judge, size_t *count)
{
  const struct annot_contexts *contexts = results->contexts;
  struct passing passing
      = { .results = results,
          .verdicts = judge_contexts (contexts, judge),
          .sites
          = ANNOT_NEW (results->arena, struct annot_site,
                       results->n_selected + ANNOT_RANKS * contexts->count) };
  struct peers peers[ANNOT_RANKS];
  for (int rank = 0; rank < ANNOT_RANKS; rank++)
    peers[rank] = (struct peers){ .rank = rank,
                                  .rows = XNEWVEC (const struct annot_row *,
                                                   results->n_selected) };

  for (size_t h = 0; h < contexts->n_hosts; h++)
    {
      const struct annot_host *host = contexts->hosts[h];
      for (size_t i = 0; i < host->n_rows; i++)
        {
          struct peers *own = &peers[judge->rank (judge, host->rows[i]->site)];
          own->rows[own->count++] = host->rows[i];
        }
      for (int rank = 0; rank < ANNOT_RANKS; rank++)
        {
          peers[rank].host = host;
          pass_on (&passing, &peers[rank]);
          peers[rank].count = 0;
        }
    }
  for (int rank = 0; rank < ANNOT_RANKS; rank++)
    free (peers[rank].rows);
  free (passing.verdicts);
  *count = passing.count;
  return passing.sites;
}

/* SITE, or else its own caller as a site.  */
static const struct annot_site *
own_statement (const struct annot_site *site, struct annot_arena *arena)
{
  const struct annot_caller *own = annot_own_caller (site);
  return own ? annot_inlined_call_site (own, arena) : site;
}

struct annot_site *
annot_sites_by_caller (const struct annot_results *results, size_t *count)
{
  struct annot_site *inner
      = annot_pass_to_callers (results, &annot_own_code_judge, count);
  struct annot_site *sites
      = ANNOT_NEW (results->arena, struct annot_site, *count);
  for (size_t i = 0; i < *count; i++)
    {
      const struct annot_site *own = own_statement (&inner[i], results->arena);
      sites[i] = *own;
      sites[i].attrs = inner[i].attrs;
      sites[i].n_attrs = inner[i].n_attrs;
      sites[i].origin = inner[i].origin ?: own == &inner[i] ? NULL : &inner[i];
    }
  return sites;
}

static int
compare_lines (const struct annot_site *a, const struct annot_site *b)
{
  return ANNOT_COMPARE (a->position.line, b->position.line)
         ?: ANNOT_COMPARE (a->position.column, b->position.column)
         ?: strcmp (annot_path_of (&a->position), annot_path_of (&b->position));
}

ANNOT_COMPARATOR (by_line, struct annot_own_call,
                  compare_lines (a->call, b->call));
ANNOT_COMPARATOR (by_share, struct annot_own_call,
                  ANNOT_COMPARE (b->share, a->share));

/* The innermost call of the user's that led to CONTEXT, or null.  */
static const struct annot_site *
own_call (const struct annot_context *context, struct annot_arena *arena)
{
  for (; context; context = context->parent)
    if (context->call && rank_own_code (NULL, context->call))
      return own_statement (context->call, arena);
  return NULL;
}

struct annot_own_calls
annot_called_from (const struct annot_results *results,
                   const struct annot_site *site, enum annot_key key)
{
  struct annot_own_calls calls = { 0 };
  if (rank_own_code (NULL, site))
    return calls;

  const uint64_t whole = UINT64_C (1) << 32;
  const struct annot_host *host = annot_host_of (results->contexts, site);
  uint64_t *shares = XNEWVEC (uint64_t, host->n_contexts);
  annot_share_among_contexts (results->contexts, host, key, whole, shares);
  for (size_t i = 0; i < host->n_contexts; i++)
    {
      struct annot_own_call each
          = { shares[i] ? own_call (host->contexts[i], results->arena) : NULL,
              (double)shares[i] / whole };
      if (each.call)
        ANNOT_APPEND (results->arena, calls.items, calls.count, each);
    }
  free (shares);

  ANNOT_SORT (calls.items, calls.count, by_line, results->arena);
  size_t kept = 0;
  for (size_t i = 0; i < calls.count; i++)
    if (kept && by_line (&calls.items[kept - 1], &calls.items[i]) == 0)
      calls.items[kept - 1].share += calls.items[i].share;
    else
      calls.items[kept++] = calls.items[i];
  calls.count = kept;
  ANNOT_SORT (calls.items, calls.count, by_share, results->arena);
  return calls;
}
