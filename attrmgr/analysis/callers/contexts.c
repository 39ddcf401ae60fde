/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/callers/contexts.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "support/weights.h"

#define NO_COUNTER ANNOT_CONTEXT_COUNTERS

static const uint64_t no_counts[ANNOT_CONTEXT_COUNTERS];

static hashval_t
hash_host (const void *entry)
{
  const struct annot_host *host = entry;
  return host->block ? htab_hash_pointer (host->block)
                     : htab_hash_string (host->symbol);
}

static int
is_same_host (const void *left, const void *right)
{
  const struct annot_host *a = left, *b = right;
  return a->block == b->block
         && (a->block || strcmp (a->symbol, b->symbol) == 0);
}

static struct annot_host
host_like (const struct annot_function_copy *copy)
{
  return (struct annot_host){ .block = copy->host,
                              .symbol = annot_host_symbol (copy) };
}

const struct annot_host *
annot_host_of (const struct annot_contexts *contexts,
               const struct annot_site *site)
{
  struct annot_host like = host_like (site->copy);
  return htab_find (contexts->host_table, &like);
}

static struct annot_host *
intern_host (struct annot_contexts *contexts,
             const struct annot_function_copy *copy)
{
  struct annot_host like = host_like (copy);
  bool is_new;
  struct annot_host *host
      = annot_intern (contexts->host_table, &like, sizeof like, &is_new);
  if (!is_new)
    return host;
  host->function = annot_host_function (copy);
  if (host->block)
    host->position = annot_function_position (host->block);
  host->index = contexts->n_hosts;
  ANNOT_APPEND (contexts->arena, contexts->hosts, contexts->n_hosts, host);
  return host;
}

struct tagged_block
{
  annot_tag tag;
  size_t index;
};

static hashval_t
hash_tag (const void *entry)
{
  const annot_tag *tag = entry;
  return (hashval_t)*tag;
}

static int
has_same_tag (const void *left, const void *right)
{
  return *(const annot_tag *)left == *(const annot_tag *)right;
}

htab_t
annot_new_tag_table (struct annot_arena *arena)
{
  return annot_new_table (hash_tag, has_same_tag, arena);
}

static htab_t
tag_blocks (const struct annot_profile *profile)
{
  htab_t blocks = annot_new_tag_table (profile->arena);
  for (size_t i = 0; profile->contexts && i < profile->n_blocks; i++)
    {
      struct tagged_block like = { annot_block_tag (profile->blocks[i]), i };
      bool is_new;
      annot_intern (blocks, &like, sizeof like, &is_new);
    }
  return blocks;
}

/* Null if the profile has lost that block, as it may by editing.  */
static const struct annot_function_copy *
copy_with_tag (htab_t blocks, struct annot_copies *copies, annot_tag tag)
{
  const struct tagged_block *block
      = htab_find (blocks, &(struct tagged_block){ .tag = tag });
  return block ? annot_copy_of (copies, block->index) : NULL;
}

static struct annot_context *
add_context (struct annot_contexts *contexts, struct annot_host *host)
{
  struct annot_context *context = &contexts->all[contexts->count];
  *context = (struct annot_context){ .host = host,
                                     .index = contexts->count++,
                                     .counts = no_counts };
  if (host)
    ANNOT_APPEND (contexts->arena, host->contexts, host->n_contexts, context);
  return context;
}

static void
add_saved (struct annot_contexts *contexts, const struct annot_profile *profile,
           struct annot_copies *copies)
{
  const struct annot_context_tree *tree = contexts->saved.tree;
  htab_t blocks = tag_blocks (profile);
  for (size_t i = ANNOT_FIRST_CONTEXT; i < tree->count; i++)
    {
      const struct annot_tree_context *saved = &tree->contexts[i];
      const struct annot_context_names *names = &contexts->saved.names[i];
      const struct annot_function_copy *function
          = copy_with_tag (blocks, copies, names->function);
      const struct annot_function_copy *caller
          = copy_with_tag (blocks, copies, names->call_block);
      struct annot_context *context = add_context (
          contexts, function ? intern_host (contexts, function) : NULL);
      if (saved->key.parent >= ANNOT_FIRST_CONTEXT)
        context->parent
            = &contexts->all[saved->key.parent - ANNOT_FIRST_CONTEXT];
      if (caller)
        {
          intern_host (contexts, caller);
          context->call
              = annot_call_site (caller, names->call_op, contexts->arena);
        }
      context->is_repeat = saved->is_repeat;
      context->is_stray = annot_is_among_strays (tree, saved)
                          || (context->parent && context->parent->is_stray);
      context->counts = saved->counts;
      for (size_t c = 0; caller && c < contexts->saved.n_events; c++)
        if (saved->counts[c])
          contexts->events_with_calls
              |= ANNOT_KEY_BIT (contexts->saved.events[c]);
    }
}

struct annot_contexts *
annot_find_contexts (const struct annot_results *results,
                     struct annot_copies *copies)
{
  struct annot_arena *arena = results->arena;
  struct annot_contexts *contexts = ANNOT_NEW (arena, struct annot_contexts, 1);
  *contexts = (struct annot_contexts){ .arena = arena,
                                       .is_probed = results->machine,
                                       .host_table = annot_new_table (
                                           hash_host, is_same_host, arena) };
  for (size_t i = 0; i < results->sites.count; i++)
    {
      const struct annot_row *row = results->sites.rows[i];
      struct annot_host *host = intern_host (contexts, row->site->copy);
      ANNOT_APPEND (arena, host->rows, host->n_rows, row);
    }

  /* Each saved context may bring the host of its call, which needs one too.  */
  annot_read_contexts (results->profile, &contexts->saved);
  contexts->all
      = ANNOT_NEW (arena, struct annot_context,
                   2 * contexts->saved.tree->count + contexts->n_hosts);
  add_saved (contexts, results->profile, copies);

  /* A tree that was pruned may also have been sampled, and lack some hosts.  */
  bool has_strays = false;
  for (size_t i = 0; i < contexts->count; i++)
    has_strays |= contexts->all[i].is_stray;
  for (size_t i = 0; i < contexts->n_hosts; i++)
    if (!contexts->hosts[i]->n_contexts)
      add_context (contexts, contexts->hosts[i])->is_stray = has_strays;
  return contexts;
}

bool
annot_has_contexts (const struct annot_contexts *contexts, enum annot_key key)
{
  while (key != ANNOT_N_KEYS
         && !(contexts->events_with_calls & ANNOT_KEY_BIT (key)))
    key = key == ANNOT_KEY_INSTRUCTIONS && contexts->is_probed
              ? ANNOT_N_KEYS
              : annot_guide_to (key);
  return key != ANNOT_N_KEYS;
}

enum annot_key
annot_guide_to (enum annot_key key)
{
  switch (key)
    {
    case ANNOT_KEY_INSTRUCTIONS:
      return ANNOT_KEY_SAMPLES;
    case ANNOT_KEY_SAMPLES:
      return ANNOT_N_KEYS;
    case ANNOT_KEY_TLB_MISSES:
    case ANNOT_KEY_DATA_PC:
    case ANNOT_KEY_OBJECT_D1_MISSES:
      return ANNOT_KEY_D1_MISSES;
    case ANNOT_KEY_OBJECT_L2_MISSES:
      return ANNOT_KEY_L2_MISSES;
    case ANNOT_KEY_OBJECT_LL_MISSES:
      return ANNOT_KEY_LL_MISSES;
    case ANNOT_KEY_OBJECT_STALL_CYCLES:
      return ANNOT_KEY_STALL_CYCLES;
    case ANNOT_KEY_FETCH_PC:
    case ANNOT_KEY_L2_INSTRUCTION_MISSES:
    case ANNOT_KEY_LL_INSTRUCTION_MISSES:
    case ANNOT_KEY_FETCH_STALL_CYCLES:
      return ANNOT_KEY_I1_MISSES;
    case ANNOT_KEY_INDIRECT_MISPREDICTS:
    case ANNOT_KEY_BRANCH_STALL_CYCLES:
      return ANNOT_KEY_MISPREDICTS;
    default:
      return annot_events[key].label ? annot_events[key].whole
                                     : ANNOT_KEY_INSTRUCTIONS;
    }
}

/* Start to share TOTAL of KEY among the COUNT contexts at SOME, and return the
   counter that weighs them, or NO_COUNTER if they have counted nothing.  */
static size_t
start_sharing (struct annot_sharing *sharing,
               const struct annot_contexts *contexts,
               const struct annot_context *const *some, size_t count,
               enum annot_key key)
{
  for (; key != ANNOT_N_KEYS; key = annot_guide_to (key))
    for (size_t counter = 0; counter < contexts->saved.n_events; counter++)
      {
        for (size_t i = 0; contexts->saved.events[counter] == key && i < count;
             i++)
          sharing->whole += some[i]->counts[counter];
        if (sharing->whole)
          return counter;
      }
  return NO_COUNTER;
}

static void
share (const struct annot_contexts *contexts,
       const struct annot_context *const *some, size_t count,
       enum annot_key key, uint64_t total, uint64_t *shares)
{
  struct annot_sharing sharing = { .total = total };
  size_t counter = total ? start_sharing (&sharing, contexts, some, count, key)
                         : NO_COUNTER;
  for (size_t i = 0; i < count; i++)
    shares[i] = counter != NO_COUNTER
                    ? annot_next_share (&sharing, some[i]->counts[counter])
                : i ? 0
                    : total;
}

void
annot_share_among_contexts (const struct annot_contexts *contexts,
                            const struct annot_host *host, enum annot_key key,
                            uint64_t total, uint64_t *shares)
{
  share (contexts, host->contexts, host->n_contexts, key, total, shares);
}

/* The rests have no sites, so their counts are scaled as those of the strays
   have been.  A rest among the strays stands for cost that is counted anyway.
 */
static void
cost_rests (const struct annot_contexts *contexts, enum annot_key key,
            uint64_t *costs, uint64_t *shares)
{
  const struct annot_context **rests
      = XNEWVEC (const struct annot_context *, contexts->count);
  size_t count = 0;
  uint64_t strayed = 0;
  for (const struct annot_context *each = contexts->all;
       each < contexts->all + contexts->count; each++)
    if (each->is_stray && each->host)
      strayed += costs[each->index];
    else if (!each->is_stray && !each->host)
      rests[count++] = each;
  share (contexts, rests, count, key, strayed, shares);
  for (size_t i = 0; i < count; i++)
    costs[rests[i]->index] = shares[i];

  struct annot_sharing scale = { .total = strayed };
  size_t counter = start_sharing (&scale, contexts, rests, count, key);
  for (const struct annot_context *each = contexts->all;
       each < contexts->all + contexts->count; each++)
    if (each->is_stray && !each->host)
      costs[each->index]
          = counter == NO_COUNTER
                ? 0
                : annot_share_for (&scale, each->counts[counter]);
  free (rests);
}

void
annot_own_costs (const struct annot_contexts *contexts, enum annot_key key,
                 bool is_figure, uint64_t *costs)
{
  uint64_t *shares = XNEWVEC (uint64_t, contexts->count);
  for (size_t h = 0; h < contexts->n_hosts; h++)
    {
      const struct annot_host *host = contexts->hosts[h];
      uint64_t total = 0;
      for (size_t i = 0; i < host->n_rows; i++)
        total += is_figure ? (uint64_t)annot_figure_of (host->rows[i], key)
                           : host->rows[i]->counts[key];
      annot_share_among_contexts (contexts, host, key, total, shares);
      for (size_t i = 0; i < host->n_contexts; i++)
        costs[host->contexts[i]->index] = shares[i];
    }
  cost_rests (contexts, key, costs, shares);
  free (shares);
}

long double
annot_count_under (const struct annot_contexts *contexts,
                   const struct annot_site *call, enum annot_key key)
{
  size_t counter = 0;
  while (counter < contexts->saved.n_events
         && contexts->saved.events[counter] != key)
    counter++;
  bool *is_under = XNEWVEC (bool, contexts->count);
  long double count = 0;
  for (size_t i = 0; i < contexts->count && counter < contexts->saved.n_events;
       i++)
    {
      const struct annot_context *context = &contexts->all[i];
      is_under[i] = (context->parent && is_under[context->parent->index])
                    || (context->call && context->call->copy == call->copy
                        && context->call->op == call->op);
      count += is_under[i] ? context->counts[counter] : 0;
    }
  free (is_under);
  return count;
}
