/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/callers/call-graph.h"

#include <sys/param.h>

#include "analysis/callers/contexts.h"
#include "format/regions.h"
#include "support/demangle.h"
#include "support/memory.h"

#define NO_CALLER_NAME "(no caller)"

struct builder
{
  const struct annot_profile *profile;
  const struct annot_contexts *contexts;
  htab_t nodes, arcs;
  struct annot_node *first, **end;
};

static int
is_same_node (const void *left, const void *right)
{
  const struct annot_node *a = left, *b = right;
  return strcmp (a->symbol, b->symbol) == 0
         && strcmp (annot_path_of (&a->position), annot_path_of (&b->position))
                == 0;
}

/* The block of the function SYMBOL, or null.  Among namesakes it is the one
   from SOURCE, or else the one that was entered most.  */
static const struct annot_block *
find_block (const struct annot_profile *profile, const char *symbol,
            const char *source)
{
  const struct annot_block *best = NULL;
  for (size_t i = annot_profile_seek (profile, symbol);
       annot_profile_is_named (profile, i, symbol); i++)
    {
      const struct annot_block *block = profile->blocks[i];
      if (source && block->source && strcmp (source, block->source) == 0)
        return block;
      if (!best
          || annot_block_number (block, ANNOT_KEY_ENTRIES)
                 > annot_block_number (best, ANNOT_KEY_ENTRIES))
        best = block;
    }
  return best;
}

/* BLOCK may be null.  */
static struct annot_node *
intern_node (struct builder *builder, const char *symbol,
             const struct annot_block *block)
{
  struct annot_node like = { .symbol = symbol };
  if (block)
    {
      like.position = annot_function_position (block);
      like.outside_calls = annot_block_number (block, ANNOT_KEY_ENTRIES);
    }

  bool is_new;
  struct annot_node *node
      = annot_intern (builder->nodes, &like, sizeof like, &is_new);
  if (is_new)
    {
      node->function = annot_demangle (symbol, builder->profile->arena);
      node->id = htab_elements (builder->nodes);
      *builder->end = node;
      builder->end = &node->next;
    }
  return node;
}

static struct annot_node *
node_for (struct builder *builder, const char *symbol, const char *source)
{
  return intern_node (builder, symbol,
                      find_block (builder->profile, symbol, source));
}

/* An OpenMP region shares its symbol, so it goes by its name.  */
static struct annot_node *
node_of (struct builder *builder, const struct annot_host *host)
{
  if (host->block && annot_region_of_block (host->block).number)
    return intern_node (builder, host->function, host->block);
  return node_for (builder, host->symbol, host->position.source);
}

/* The function whose code holds SITE.  */
static struct annot_node *
host_of (struct builder *builder, const struct annot_site *site)
{
  return node_of (builder, annot_host_of (builder->contexts, site));
}

static hashval_t
hash_arc (const void *entry)
{
  const struct annot_arc *arc = entry;
  return htab_hash_pointer (arc->callee)
         + (arc->site ? htab_hash_pointer (arc->site->copy) + arc->site->op
                      : 0);
}

static int
is_same_arc (const void *left, const void *right)
{
  const struct annot_arc *a = left, *b = right;
  return a->caller == b->caller && a->callee == b->callee
         && (a->site && b->site
                 ? a->site->copy == b->site->copy && a->site->op == b->site->op
                 : a->site == b->site);
}

static struct annot_arc *
arc_for (struct builder *builder, struct annot_node *caller,
         const struct annot_site *site, struct annot_node *callee)
{
  struct annot_arc like = {
    .caller = caller, .site = site, .callee = callee, .next = caller->arcs
  };
  bool is_new;
  struct annot_arc *arc
      = annot_intern (builder->arcs, &like, sizeof like, &is_new);
  if (is_new)
    caller->arcs = arc;
  callee->is_called = true;
  return arc;
}

/* ATTR of SITE counts the calls to a function, or the samples under them.  */
static void
add_arc (struct builder *builder, struct annot_node *host,
         const struct annot_site *site, const struct annot_attr *attr)
{
  struct annot_node *callee
      = node_for (builder, attr->suffix, host->position.source);
  struct annot_arc *arc = arc_for (builder, host, site, callee);
  if (attr->key == ANNOT_KEY_CALLEE)
    {
      arc->calls = attr->value.count;
      callee->outside_calls -= MIN (arc->calls, callee->outside_calls);
    }
  else
    arc->samples = attr->value.count;
  callee->has_sampled_calls |= arc->samples > 0;
}

static void
add_row (struct builder *builder, const struct annot_row *row)
{
  struct annot_arena *arena = builder->profile->arena;
  const struct annot_site *site = row->site;
  struct annot_node *host = host_of (builder, site);
  struct annot_node_row *link = ANNOT_NEW (arena, struct annot_node_row, 1);
  *link = (struct annot_node_row){ row, host->rows };
  host->rows = link;
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    host->inclusive[key] += row->counts[key];

  for (size_t i = 0; i < site->n_attrs; i++)
    {
      const struct annot_attr *attr = &site->attrs[i];
      if ((attr->key == ANNOT_KEY_CALLEE || attr->key == ANNOT_KEY_CALL_SAMPLES)
          && attr->value.count)
        add_arc (builder, host, site, attr);
    }
}

static struct annot_node *
enter (struct annot_node *node, struct annot_node *parent)
{
  node->is_seen = true;
  node->parent = parent;
  node->pending = node->arcs;
  return node;
}

/* Search depth first from ROOT, with no recursion, since a chain of calls can
   be any length.  Append each node at END after those that it calls, and return
   the new end.  */
static struct annot_node **
search (struct annot_node *root, struct annot_node **end)
{
  struct annot_node *node = root->is_seen ? NULL : enter (root, NULL);
  while (node)
    {
      struct annot_arc *arc = node->pending;
      if (!arc)
        {
          node->is_done = true;
          *end++ = node;
          node = node->parent;
          continue;
        }
      node->pending = arc->next;
      struct annot_node *callee = arc->callee;
      arc->closes_cycle = callee->is_seen && !callee->is_done;
      if (arc->closes_cycle)
        continue;
      arc->earlier_calls = callee->sharing_calls;
      callee->sharing_calls += arc->calls;
      if (!callee->is_seen)
        node = enter (callee, node);
    }
  return end;
}

/* Rounding the running sum makes the shares add up to the whole.  */
static uint64_t
estimate (const struct annot_arc *arc, enum annot_key key)
{
  if (arc->closes_cycle)
    return 0;
  if (key == ANNOT_KEY_SAMPLES && arc->callee->has_sampled_calls)
    return MIN (arc->samples, arc->callee->inclusive[key]);
  if (arc->calls == 0)
    return 0;
  __extension__ typedef unsigned __int128 wide;
  wide cost = arc->callee->inclusive[key];
  wide all = (wide)arc->callee->sharing_calls + arc->callee->outside_calls;
  return cost * (arc->earlier_calls + arc->calls) / all
         - cost * arc->earlier_calls / all;
}

static void
estimate_all (struct builder *builder, const struct annot_results *results)
{
  struct annot_node **order = ANNOT_NEW (results->arena, struct annot_node *,
                                         htab_elements (builder->nodes));
  struct annot_node **end = order;
  for (struct annot_node *node = builder->first; node; node = node->next)
    if (node->outside_calls)
      end = search (node, end);
  for (struct annot_node *node = builder->first; node; node = node->next)
    end = search (node, end);

  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (annot_is_measured (results, key)
        && !annot_has_contexts (results->contexts, key))
      for (struct annot_node **node = order; node < end; node++)
        for (const struct annot_arc *arc = (*node)->arcs; arc; arc = arc->next)
          (*node)->inclusive[key] += estimate (arc, key);
}

/* Fill ARCS with the arc of each context, or null if it has none.  A reader
   takes the calls of a function for all its cost, if it has any.  So such a
   function needs an arc even where its caller is not known.  */
static void
find_arcs (struct builder *builder, const struct annot_contexts *contexts,
           struct annot_arc **arcs)
{
  for (size_t i = 0; i < contexts->count; i++)
    {
      const struct annot_context *context = &contexts->all[i];
      arcs[i] = context->host && context->call
                    ? arc_for (builder, host_of (builder, context->call),
                               context->call, node_of (builder, context->host))
                    : NULL;
    }
  for (size_t i = 0; i < contexts->count; i++)
    {
      const struct annot_context *context = &contexts->all[i];
      if (context->is_repeat || !context->host)
        arcs[i] = NULL;
      else if (!arcs[i]
               && (context->is_stray
                   || node_of (builder, context->host)->is_called))
        arcs[i] = arc_for (
            builder,
            node_for (builder,
                      context->is_stray ? ANNOT_REST_NAME : NO_CALLER_NAME,
                      NULL),
            NULL, node_of (builder, context->host));
      if (arcs[i] && !arcs[i]->costs)
        arcs[i]->costs
            = memset (ANNOT_NEW (contexts->arena, uint64_t, ANNOT_N_KEYS), 0,
                      ANNOT_N_KEYS * sizeof (uint64_t));
    }
}

static void
add_contexts (struct builder *builder, const struct annot_results *results)
{
  const struct annot_contexts *contexts = results->contexts;
  struct annot_arc **arcs
      = ANNOT_NEW (results->arena, struct annot_arc *, contexts->count);
  uint64_t *costs = ANNOT_NEW (results->arena, uint64_t, contexts->count);
  find_arcs (builder, contexts, arcs);
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    {
      if (!annot_is_measured (results, key))
        continue;
      annot_own_costs (contexts, key, false, costs);
      for (size_t i = contexts->count; i-- > 0;)
        {
          if (contexts->all[i].parent)
            costs[contexts->all[i].parent->index] += costs[i];
          if (arcs[i])
            arcs[i]->costs[key] += costs[i];
        }
    }
}

uint64_t
annot_arc_cost (const struct annot_results *results,
                const struct annot_arc *arc, enum annot_key key)
{
  if (!annot_has_contexts (results->contexts, key))
    return estimate (arc, key);
  return arc->costs ? arc->costs[key] : 0;
}

const struct annot_node *
annot_call_graph (const struct annot_results *results)
{
  struct annot_arena *arena = results->arena;
  struct builder builder
      = { .profile = results->profile,
          .contexts = results->contexts,
          .nodes = annot_new_table (annot_hash_name, is_same_node, arena),
          .arcs = annot_new_table (hash_arc, is_same_arc, arena),
          .end = &builder.first };
  for (size_t i = results->sites.count; i-- > 0;)
    add_row (&builder, results->sites.rows[i]);
  estimate_all (&builder, results);
  if (results->contexts->events_with_calls)
    add_contexts (&builder, results);
  return builder.first;
}
