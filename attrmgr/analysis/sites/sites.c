/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sites/sites.h"

#include <stdlib.h>
#include <string.h>

#include "base/sort.h"
#include "base/text.h"
#include "format/attr.h"
#include "format/header.h"
#include "format/sampled.h"

const struct annot_attr *
annot_site_attr (const struct annot_site *site, enum annot_key key)
{
  for (size_t i = 0; i < site->n_attrs; i++)
    if (site->attrs[i].key == key)
      return &site->attrs[i];
  return NULL;
}

/* The set of keys, other than labels, that SITE has; counts of 0 aside.  */
static annot_key_set
keys_with_data (const struct annot_site *site)
{
  annot_key_set keys = 0;
  for (size_t i = 0; i < site->n_attrs; i++)
    {
      const struct annot_attr *attr = &site->attrs[i];
      if (annot_keys[attr->key].role == ANNOT_ROLE_BARE
          || (annot_key_is_count (attr->key) && attr->value.count))
        keys |= ANNOT_KEY_BIT (attr->key);
    }
  return keys;
}

/* A site has the first that applies.  */
static const struct
{
  enum annot_key key;
  const char *kind;
} kinds[] = {
  { ANNOT_KEY_CALLS, "call" },
  { ANNOT_KEY_CALLEE, "call" },
  { ANNOT_KEY_CALL_SAMPLES, "call" },
  { ANNOT_KEY_WRITES, "store" },
  { ANNOT_KEY_BRANCHES, "branch" },
  { ANNOT_KEY_INDIRECT_BRANCHES, "branch" },
  { ANNOT_KEY_PREFETCHES, "prefetch" },
  { ANNOT_KEY_READS, "load" },
  { ANNOT_KEY_PREDICATES, "predicate" },
};

static const char *
kind_of (const struct annot_block *block, uint32_t op, annot_key_set keys)
{
  if (annot_pseudo_op_name (op))
    return annot_pseudo_op_name (op);
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
    if (keys & ANNOT_KEY_BIT (kinds[i].key))
      return kinds[i].kind;
  return annot_block_is_sampled (block) ? ANNOT_UNKNOWN_KIND : "compute";
}

bool
annot_is_kind (const char *text)
{
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
    if (strcmp (text, kinds[i].kind) == 0)
      return true;
  for (uint32_t op = ANNOT_OP_FRAME; op <= ANNOT_OP_OTHER; op++)
    if (strcmp (text, annot_pseudo_op_name (op)) == 0)
      return true;
  return strcmp (text, "compute") == 0
         || strcmp (text, ANNOT_UNKNOWN_KIND) == 0;
}

ANNOT_COMPARATOR (compare_calls, struct annot_callee,
                  ANNOT_COMPARE (b->calls, a->calls));

void
annot_sort_callees (struct annot_callee *callees, size_t count,
                    struct annot_arena *arena)
{
  ANNOT_SORT (callees, count, compare_calls, arena);
}

static void
collect_callees (const struct annot_profile *profile,
                 struct annot_copies *copies, struct annot_site *site)
{
  site->callees
      = ANNOT_NEW (profile->arena, struct annot_callee, site->n_attrs);
  for (size_t i = 0; i < site->n_attrs; i++)
    if (site->attrs[i].key == ANNOT_KEY_CALLEE)
      {
        const char *symbol = site->attrs[i].suffix;
        site->callees[site->n_callees++] = (struct annot_callee){
          .function = annot_function_name (copies, symbol),
          .calls = site->attrs[i].value.count,
          .probed = annot_profile_is_named (
              profile, annot_profile_seek (profile, symbol), symbol)
        };
      }
  annot_sort_callees (site->callees, site->n_callees, profile->arena);
}

#define MAX_OFFSET_DIGITS 16

static bool
parse_pc (struct annot_pc *pc, const struct annot_attr *attr,
          struct annot_arena *arena)
{
  const char *plus = strrchr (attr->suffix, '+');
  const char *digits = plus ? annot_after_prefix (plus, "+0x") : NULL;
  size_t n_digits = digits ? strspn (digits, "0123456789abcdef") : 0;
  if (n_digits == 0 || n_digits > MAX_OFFSET_DIGITS || digits[n_digits])
    return false;

  char *symbol
      = annot_arena_copy_part (arena, attr->suffix, plus - attr->suffix);
  *pc = (struct annot_pc){ .symbol = symbol,
                           .offset = strtoull (digits, NULL, 16),
                           .misses = attr->value.count };
  return true;
}

ANNOT_COMPARATOR (compare_pcs, struct annot_pc,
                  ANNOT_COMPARE (b->misses, a->misses)
                      ?: ANNOT_COMPARE (a->offset, b->offset));

/* The instructions in the family KEY of SITE.  A member that is not spelled
   SYMBOL+0xOFFSET is passed over.  */
static struct annot_pcs
collect_pcs (const struct annot_site *site, enum annot_key key,
             struct annot_arena *arena)
{
  struct annot_pcs pcs = { 0 };
  struct annot_pc pc;
  for (size_t i = 0; i < site->n_attrs; i++)
    if (site->attrs[i].key == key && parse_pc (&pc, &site->attrs[i], arena))
      ANNOT_APPEND (arena, pcs.items, pcs.count, pc);
  ANNOT_SORT (pcs.items, pcs.count, compare_pcs, arena);
  return pcs;
}

/* Whether a probed run in PROFILE has counted what ATTR estimates.  */
static bool
is_counted_by_probes (const struct annot_profile *profile,
                      const struct annot_attr *attr)
{
  enum annot_key key = attr->key;
  if (key == ANNOT_KEY_SAMPLES || key == ANNOT_KEY_CALL_SAMPLES)
    return false;
  if (annot_keys[key].role != ANNOT_ROLE_EVENT)
    return annot_key_is_count (key);
  return annot_header_count (profile->header, ANNOT_KEY_TOTAL,
                             annot_keys[key].name);
}

/* The attributes of BLOCK that reports show.  A probed run and a sampled one
   measure the same work, so the probed counts stand for both.  */
static struct annot_attrs
shown_attrs (const struct annot_profile *profile,
             const struct annot_block *block)
{
  struct annot_attrs attrs = block->attrs;
  if (!annot_block_is_sampled (block)
      || !annot_header_find (profile, ANNOT_KEY_MACHINE))
    return attrs;
  attrs.items = ANNOT_NEW (profile->arena, struct annot_attr, attrs.count);
  attrs.count = 0;
  for (size_t i = 0; i < block->attrs.count; i++)
    if (!is_counted_by_probes (profile, &block->attrs.items[i]))
      attrs.items[attrs.count++] = block->attrs.items[i];
  return attrs;
}

/* Store the sites of the block at INDEX from OUT on, and return their end.  */
static struct annot_site *
collect_block (const struct annot_profile *profile, struct annot_copies *copies,
               size_t index, struct annot_site *out)
{
  const struct annot_block *block = profile->blocks[index];
  const struct annot_attrs shown = shown_attrs (profile, block);
  const struct annot_attrs *attrs = &shown;
  const struct annot_function_copy *copy = NULL;
  for (size_t i = annot_attrs_seek (attrs, ANNOT_LEVEL_OP, 0, 0);
       i < attrs->count;)
    {
      struct annot_site site
          = { .op = attrs->items[i].id, .attrs = &attrs->items[i] };
      for (; i < attrs->count && attrs->items[i].id == site.op; i++)
        site.n_attrs++;
      annot_key_set keys = keys_with_data (&site);
      if (!keys)
        continue;

      if (!copy)
        copy = annot_copy_of (copies, index);
      site.copy = copy;
      site.kind = kind_of (block, site.op, keys);
      site.position = annot_op_position (block, site.op);
      if (keys & ANNOT_KEY_BIT (ANNOT_KEY_CALLEE))
        collect_callees (profile, copies, &site);
      site.pcs[ANNOT_SIDE_DATA]
          = collect_pcs (&site, ANNOT_KEY_DATA_PC, profile->arena);
      site.pcs[ANNOT_SIDE_FETCH]
          = collect_pcs (&site, ANNOT_KEY_FETCH_PC, profile->arena);
      *out++ = site;
    }
  return out;
}

static size_t
count_ops (const struct annot_attrs *attrs)
{
  size_t first = annot_attrs_seek (attrs, ANNOT_LEVEL_OP, 0, 0);
  size_t n_ops = 0;
  for (size_t i = first; i < attrs->count; i++)
    n_ops += i == first || attrs->items[i].id != attrs->items[i - 1].id;
  return n_ops;
}

struct annot_site *
annot_collect_sites (const struct annot_profile *profile,
                     struct annot_copies *copies, size_t *n_sites)
{
  size_t n_ops = 0;
  for (size_t i = 0; i < profile->n_blocks; i++)
    n_ops += count_ops (&profile->blocks[i]->attrs);

  struct annot_site *sites
      = ANNOT_NEW (profile->arena, struct annot_site, n_ops);
  struct annot_site *end = sites;
  for (size_t i = 0; i < profile->n_blocks; i++)
    end = collect_block (profile, copies, i, end);
  *n_sites = (size_t)(end - sites);
  return sites;
}

const struct annot_caller *
annot_own_caller (const struct annot_site *site)
{
  if (annot_is_in_system_header (&site->position))
    for (const struct annot_caller *caller = site->copy->caller; caller;
         caller = caller->outer)
      if (annot_is_own_line (&caller->position))
        return caller;
  return NULL;
}

struct annot_site *
annot_call_site (const struct annot_function_copy *copy, uint32_t op,
                 struct annot_arena *arena)
{
  struct annot_site *call = ANNOT_NEW (arena, struct annot_site, 1);
  *call
      = (struct annot_site){ .copy = copy,
                             .op = op,
                             .kind = "call",
                             .position = annot_op_position (copy->block, op) };
  return call;
}

struct annot_site *
annot_inlined_call_site (const struct annot_caller *caller,
                         struct annot_arena *arena)
{
  struct annot_function_copy *copy
      = ANNOT_NEW (arena, struct annot_function_copy, 1);
  *copy = (struct annot_function_copy){ .block = caller->block,
                                        .function = caller->function,
                                        .symbol = caller->symbol,
                                        .position = annot_function_position (
                                            caller->block),
                                        .caller = caller->outer,
                                        .host = caller->outermost->block };
  for (const struct annot_caller *outer = caller->outer; outer;
       outer = outer->outer)
    copy->depth++;
  return annot_call_site (copy, caller->op, arena);
}
