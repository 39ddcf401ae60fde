/* SPDX-License-Identifier: MIT */
#include "matching/lookup.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "format/sampled.h"

size_t
annot_shared_components (const char *a, const char *b)
{
  size_t shared = 0;
  size_t i = strlen (a);
  size_t j = strlen (b);
  for (; i > 0 && j > 0 && a[i - 1] == b[j - 1]; i--, j--)
    shared += a[i - 1] == '/';

  /* The first component of a relative path has no slash before it.  */
  bool whole_a = i == 0 || a[i - 1] == '/';
  bool whole_b = j == 0 || b[j - 1] == '/';
  return shared + (whole_a && whole_b && a[i] && a[i] != '/');
}

/* Set FUNCTION's copies to those of any function called NAME that are
   SAMPLED, or else to the others.  */
static bool
collect_namesakes (const struct annot_profile *profile, const char *name,
                   bool sampled, struct annot_function *function)
{
  struct annot_arena *arena = profile->arena;
  size_t i = 0;
  for (const struct annot_block *block;
       (block = annot_next_copy (profile, name, &i));)
    {
      struct annot_copy copy = { .block = block };
      if (!annot_stack_split (block->name, &copy.stack, arena))
        return false;
      if (strcmp (copy.stack.function, name) != 0
          || annot_block_is_sampled (block) != sampled)
        continue;
      function->copies = annot_arena_grow (arena, function->copies,
                                           function->n_copies, sizeof copy);
      if (!function->copies)
        return false;
      function->copies[function->n_copies++] = copy;
    }
  return true;
}

static bool
has_fingerprint (const struct annot_block *block, const char *fingerprint)
{
  return !block->fingerprint || !fingerprint
         || strcmp (block->fingerprint, fingerprint) == 0;
}

/* How near BLOCK's source is to SOURCE.  Where the names of the files agree
   or BLOCK gives none, this is above 0.  SOURCE has been through realpath, but
   a profile may still spell it with symbolic links.  */
static size_t
nearness (const struct annot_block *block, const char *source)
{
  if (!block->source)
    return 1;
  char real[PATH_MAX];
  bool is_alias = strcmp (block->source, source) != 0 && *block->source == '/'
                  && realpath (block->source, real)
                  && strcmp (real, source) == 0;
  return annot_shared_components (is_alias ? source : block->source, source);
}

/* Of FUNCTION's copies, keep those with FINGERPRINT, unless that is null,
   whose source is BEST in nearness to SOURCE, or is not given.  */
static void
keep_version (struct annot_function *function, const char *fingerprint,
              const char *source, size_t best)
{
  size_t kept = 0;
  for (size_t i = 0; i < function->n_copies; i++)
    {
      const struct annot_block *block = function->copies[i].block;
      if (has_fingerprint (block, fingerprint)
          && (!block->source || nearness (block, source) == best))
        function->copies[kept++] = function->copies[i];
    }
  function->n_copies = kept;
}

/* Align DEFINITION with each version among FUNCTION's copies whose source is
   BEST in nearness, and keep the one that shares most with it.  */
static bool
keep_closest_version (struct annot_function *function,
                      const struct annot_definition *definition, size_t best,
                      struct annot_arena *arena)
{
  const char *closest = NULL;
  const char *tried = "";
  for (size_t i = 0; i < function->n_copies; i++)
    {
      const struct annot_block *block = function->copies[i].block;
      const char *shape = annot_block_text (block, ANNOT_KEY_SHAPE);
      if (!shape || !block->fingerprint || strcmp (shape, tried) == 0
          || nearness (block, definition->source) != best)
        continue;
      tried = shape;

      struct annot_alignment alignment;
      if (!annot_align (shape, definition->shape, &alignment, arena))
        return false;
      if (alignment.n_matched_ops > function->alignment.n_matched_ops)
        {
          function->alignment = alignment;
          closest = block->fingerprint;
        }
    }

  function->match = closest ? ANNOT_ALIGNED : ANNOT_CHANGED;
  if (closest)
    keep_version (function, closest, definition->source, best);
  else
    function->n_copies = 0;
  return true;
}

bool
annot_lookup_function (const struct annot_profile *profile,
                       const struct annot_definition *definition,
                       struct annot_function *function,
                       struct annot_error *error)
{
  *function
      = (struct annot_function){ .name = definition->name,
                                 .derivation = annot_derivation_of (profile) };
  if (!collect_namesakes (profile, definition->name, false, function))
    return annot_fail_memory (error);
  char fingerprint[ANNOT_NUMBER_BYTES];
  annot_format_digest (fingerprint, definition->fingerprint);

  size_t best_same = 0;
  size_t best_changed = 0;
  bool is_sourceless = false;
  for (size_t i = 0; i < function->n_copies; i++)
    {
      const struct annot_block *block = function->copies[i].block;
      size_t near = nearness (block, definition->source);
      if (!has_fingerprint (block, fingerprint))
        best_changed = near > best_changed ? near : best_changed;
      else if (!block->source)
        is_sourceless = true;
      else
        best_same = near > best_same ? near : best_same;
    }

  /* A look-alike from a file of another name is only the last resort.  */
  if (best_changed > 0 && best_same == 0 && !is_sourceless)
    return keep_closest_version (function, definition, best_changed,
                                 profile->arena)
           || annot_fail_memory (error);
  keep_version (function, fingerprint, definition->source, best_same);
  function->match = function->n_copies ? ANNOT_MATCHED : ANNOT_ABSENT;
  return true;
}

bool
annot_lookup_samples (const struct annot_profile *profile, const char *name,
                      const char *source, uint32_t line,
                      struct annot_function *function,
                      struct annot_error *error)
{
  *function = (struct annot_function){ .name = name };
  if (!collect_namesakes (profile, name, true, function))
    return annot_fail_memory (error);
  char digits[ANNOT_NUMBER_BYTES];
  annot_format_digest (digits, annot_sampled_fingerprint (line));

  size_t best = 1;
  for (size_t i = 0; i < function->n_copies; i++)
    {
      size_t near = nearness (function->copies[i].block, source);
      best = near > best ? near : best;
    }
  keep_version (function, line ? digits : NULL, source, best);
  return true;
}

bool
annot_lookup_id (const struct annot_function *function,
                 enum annot_direction direction, enum annot_level level,
                 uint32_t *id)
{
  if (function->match != ANNOT_ALIGNED)
    return function->match != ANNOT_CHANGED;
  if (level == ANNOT_LEVEL_FN
      || (level == ANNOT_LEVEL_OP && annot_pseudo_op_name (*id)))
    return true;
  const struct annot_alignment *alignment = &function->alignment;
  const struct annot_id_map *maps
      = level == ANNOT_LEVEL_OP ? alignment->ops : alignment->blocks;
  *id = annot_map_id (&maps[direction], *id);
  return *id != 0;
}

static bool
is_call (const struct annot_frame *frame, struct annot_call call)
{
  const struct annot_function *caller = call.caller;
  return annot_lookup_id (caller, ANNOT_TO_OLD, ANNOT_LEVEL_OP, &call.op)
         && frame->op == call.op
         && (strcmp (frame->function, caller->name) == 0
             || (caller->alias
                 && strcmp (frame->function, caller->alias) == 0));
}

static size_t
shared_calls (const struct annot_stack *stack, const struct annot_call *calls,
              size_t depth)
{
  size_t i = 0;
  while (i < depth && i < stack->depth && is_call (&stack->frames[i], calls[i]))
    i++;
  return i;
}

size_t
annot_lookup_depth (const struct annot_function *function,
                    const struct annot_call *calls, size_t depth)
{
  size_t best = 0;
  for (size_t i = 0; i < function->n_copies && best < depth; i++)
    {
      size_t shared = shared_calls (&function->copies[i].stack, calls, depth);
      best = shared > best ? shared : best;
    }
  return best;
}

bool
annot_lookup_narrow (struct annot_function *function,
                     const struct annot_call *calls, size_t depth,
                     struct annot_arena *arena)
{
  struct annot_copy *kept = NULL;
  size_t count = 0;
  for (size_t i = 0; i < function->n_copies; i++)
    if (shared_calls (&function->copies[i].stack, calls, depth) == depth)
      {
        if (!(kept = annot_arena_grow (arena, kept, count, sizeof *kept)))
          return false;
        kept[count++] = function->copies[i];
      }
  function->copies = kept;
  function->n_copies = count;
  return true;
}

/* Append the attributes of LEVEL and ID in FROM to RESULT, sharing their
   strings, since RESULT is refilled for every statement.  */
static void
borrow_attrs (struct annot_attrs *result, const struct annot_attrs *from,
              enum annot_level level, uint32_t id)
{
  for (size_t i = annot_attrs_seek (from, level, id, 0);
       i < from->count && from->items[i].level == level
       && from->items[i].id == id && annot_attrs_reserve (result, 1);
       i++)
    if (!result->takes_only_measures
        || annot_keys[from->items[i].key].role != ANNOT_ROLE_BARE)
      result->items[result->count++] = from->items[i];
}

bool
annot_lookup_attrs (const struct annot_function *function,
                    const struct annot_call *calls, size_t depth,
                    enum annot_level level, uint32_t id,
                    struct annot_attrs *result, struct annot_error *error)
{
  result->count = 0;
  uint32_t old_id = id;
  if (!annot_lookup_id (function, ANNOT_TO_OLD, level, &old_id))
    return true;

  size_t best = annot_lookup_depth (function, calls, depth);
  result->unsettled = true;
  for (size_t i = 0; i < function->n_copies; i++)
    {
      const struct annot_copy *copy = &function->copies[i];
      if (shared_calls (&copy->stack, calls, depth) == best)
        borrow_attrs (result, &copy->block->attrs, level, old_id);
    }
  for (size_t i = 0; i < result->count; i++)
    result->items[i].id = id;
  if (!annot_attrs_settle (result, error))
    return false;
  annot_derive_attrs (result, &function->derivation);
  return true;
}
