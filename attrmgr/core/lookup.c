/* SPDX-License-Identifier: MIT */
#include "core/lookup.h"

#include <string.h>

/* How many whole components end both the paths A and B.  */
static size_t
shared_components (const char *a, const char *b)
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

static size_t
count_with_prefix (const struct annot_profile *profile, size_t first,
                   const char *prefix, size_t length)
{
  size_t end = first;
  while (end < profile->n_blocks
         && strncmp (profile->blocks[end]->name, prefix, length) == 0)
    end++;
  return end - first;
}

/* Set FUNCTION's copies to all those of any function called NAME.  */
static bool
collect_namesakes (const struct annot_profile *profile, const char *name,
                   struct annot_function *function)
{
  struct annot_arena *arena = profile->arena;
  size_t length = strlen (name);
  char *prefix = annot_arena_scratch (arena, length + 2);
  if (!prefix)
    return false;
  stpcpy (stpcpy (prefix, name), (char[]){ ANNOT_STACK_SEPARATOR, '\0' });

  size_t own = annot_profile_seek (profile, name);
  size_t n_own = count_with_prefix (profile, own, name, length + 1);
  size_t inlined = annot_profile_seek (profile, prefix);
  size_t count
      = n_own + count_with_prefix (profile, inlined, prefix, length + 1);

  function->copies = ANNOT_NEW (arena, struct annot_copy, count);
  if (!function->copies)
    return false;
  for (size_t i = 0; i < count; i++)
    {
      struct annot_copy *copy = &function->copies[function->n_copies];
      copy->block = profile->blocks[i < n_own ? own + i : inlined + i - n_own];
      if (!annot_stack_split (copy->block->name, &copy->stack, arena))
        return false;
      function->n_copies += strcmp (copy->stack.function, name) == 0;
    }
  return true;
}

static bool
has_shape (const struct annot_block *block, const char *fingerprint)
{
  return !block->fingerprint || strcmp (block->fingerprint, fingerprint) == 0;
}

bool
annot_lookup_function (const struct annot_profile *profile, const char *name,
                       const char *source, uint64_t fingerprint,
                       struct annot_function *function,
                       struct annot_error *error)
{
  *function = (struct annot_function){ .match = ANNOT_ABSENT };
  if (!collect_namesakes (profile, name, function))
    return annot_fail_memory (error);
  char digits[ANNOT_NUMBER_BYTES];
  annot_format_digest (digits, fingerprint);

  size_t best = 0;
  for (size_t i = 0; i < function->n_copies; i++)
    {
      const struct annot_block *block = function->copies[i].block;
      size_t shared
          = block->source ? shared_components (block->source, source) : 0;
      if (has_shape (block, digits))
        best = shared > best ? shared : best;
      else if (shared > 0 || !block->source)
        function->match = ANNOT_CHANGED;
    }

  size_t kept = 0;
  for (size_t i = 0; i < function->n_copies; i++)
    {
      const struct annot_block *block = function->copies[i].block;
      if (has_shape (block, digits)
          && (!block->source
              || shared_components (block->source, source) == best))
        function->copies[kept++] = function->copies[i];
    }
  function->n_copies = kept;
  if (kept > 0)
    function->match = ANNOT_MATCHED;
  return true;
}

static size_t
shared_frames (const struct annot_stack *stack,
               const struct annot_frame *frames, size_t depth)
{
  size_t i = 0;
  while (i < depth && i < stack->depth && stack->frames[i].op == frames[i].op
         && strcmp (stack->frames[i].function, frames[i].function) == 0)
    i++;
  return i;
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
    result->items[result->count++] = from->items[i];
}

bool
annot_lookup_attrs (const struct annot_function *function,
                    const struct annot_frame *frames, size_t depth,
                    enum annot_level level, uint32_t id,
                    struct annot_attrs *result, struct annot_error *error)
{
  size_t best = 0;
  for (size_t i = 0; i < function->n_copies; i++)
    {
      size_t shared = shared_frames (&function->copies[i].stack, frames, depth);
      best = shared > best ? shared : best;
    }

  result->count = 0;
  result->unsettled = true;
  for (size_t i = 0; i < function->n_copies; i++)
    {
      const struct annot_copy *copy = &function->copies[i];
      if (shared_frames (&copy->stack, frames, depth) == best)
        borrow_attrs (result, &copy->block->attrs, level, id);
    }
  return annot_attrs_settle (result, error);
}
