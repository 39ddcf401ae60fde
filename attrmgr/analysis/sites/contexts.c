/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names of the blocks form a tree.  "f<g:7<main:3" is a child of
   "g<main:3", which is a child of "main".  Each node and each call is made once
   and shared, so that inlining N levels deep takes N of them and not N squared.
 */
#include "analysis/sites/contexts.h"

#include <string.h>

#include "format/stack.h"
#include "support/demangle.h"
#include "support/memory.h"

struct function
{
  const char *symbol, *name;
};

/* A function, or one place where it was inlined.  */
struct copy
{
  /* These identify it.  OP is the call within PARENT.  */
  const char *symbol;
  struct copy *parent;
  uint32_t op;

  const char *function;

  /* The blocks with its name, which are in a row.  There may be none.  */
  struct annot_block *const *blocks;
  size_t n_blocks;

  /* The call at OP, as last found, and the source that it was found for.  */
  struct annot_caller *call;
  const char *source;
};

struct annot_contexts
{
  const struct annot_profile *profile;
  htab_t functions, copies;
  struct copy **copy_of_block;
  size_t n_callers;
};

const char *
annot_path_of (const struct annot_position *position)
{
  return position->source ? position->source
         : position->file ? position->file
                          : "";
}

bool
annot_is_in_system_header (const struct annot_position *position)
{
  const char *path = annot_path_of (position);
  return strstr (path, "/usr/include/") || strstr (path, "/include/c++/")
         || strstr (path, "/lib/gcc/");
}

struct annot_position
annot_function_position (const struct annot_block *block)
{
  const char *file = annot_block_text (block, ANNOT_KEY_FILE);
  return (struct annot_position){ .file = file ? file : block->source,
                                  .source = block->source,
                                  .line = annot_block_number (block,
                                                              ANNOT_KEY_LINE) };
}

/* An op has a file of its own only where that differs from its function's.  */
struct annot_position
annot_op_position (const struct annot_block *block, uint32_t op)
{
  const struct annot_attrs *attrs = &block->attrs;
  struct annot_position position = annot_function_position (block);
  const char *source
      = annot_attrs_text (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_SOURCE);
  const char *file
      = annot_attrs_text (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_FILE);
  uint64_t line
      = annot_attrs_number (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_LINE);

  if (source)
    position.file = position.source = source;
  if (file)
    position.file = file;
  if (line || !annot_pseudo_op_name (op))
    position.line = line;
  position.column
      = annot_attrs_number (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_COLUMN);
  return position;
}

static const struct function *
function_of (struct annot_contexts *contexts, const char *symbol)
{
  struct annot_arena *arena = contexts->profile->arena;
  bool is_new;
  struct function *function = annot_intern (
      contexts->functions, &(struct function){ .symbol = symbol },
      sizeof *function, &is_new);
  if (is_new)
    {
      function->symbol = annot_arena_copy (arena, symbol);
      function->name = annot_demangle (function->symbol, arena);
    }
  return function;
}

const char *
annot_function_name (struct annot_contexts *contexts, const char *symbol)
{
  return function_of (contexts, symbol)->name;
}

static hashval_t
hash_copy (const void *entry)
{
  const struct copy *copy = entry;
  return htab_hash_string (copy->symbol) + htab_hash_pointer (copy->parent)
         + copy->op;
}

static int
is_same_copy (const void *left, const void *right)
{
  const struct copy *a = left, *b = right;
  return a->parent == b->parent && a->op == b->op
         && strcmp (a->symbol, b->symbol) == 0;
}

static struct copy *
intern_copy (struct annot_contexts *contexts, struct copy like)
{
  bool is_new;
  struct copy *copy
      = annot_intern (contexts->copies, &like, sizeof like, &is_new);
  if (is_new)
    {
      const struct function *function = function_of (contexts, like.symbol);
      copy->symbol = function->symbol;
      copy->function = function->name;
    }
  return copy;
}

static struct copy *
copy_of_stack (struct annot_contexts *contexts, const struct annot_stack *stack)
{
  struct copy like = { 0 };
  for (size_t i = stack->depth; i-- > 0;)
    {
      like.symbol = stack->frames[i].function;
      like.parent = intern_copy (contexts, like);
      like.op = stack->frames[i].op;
    }
  like.symbol = stack->function;
  return intern_copy (contexts, like);
}

struct annot_contexts *
annot_contexts_new (const struct annot_profile *profile)
{
  struct annot_arena *arena = profile->arena;
  struct annot_contexts *contexts = ANNOT_NEW (arena, struct annot_contexts, 1);
  *contexts = (struct annot_contexts){
    .profile = profile,
    .functions = annot_new_name_table (arena),
    .copies = annot_new_table (hash_copy, is_same_copy, arena),
    .copy_of_block = ANNOT_NEW (arena, struct copy *, profile->n_blocks)
  };

  struct annot_arena scratch = { .parent = arena };
  for (size_t i = 0; i < profile->n_blocks; i++)
    {
      struct annot_stack stack;
      annot_stack_split (profile->blocks[i]->name, &stack, &scratch);
      struct copy *copy = copy_of_stack (contexts, &stack);
      if (copy->n_blocks++ == 0)
        copy->blocks = &profile->blocks[i];
      contexts->copy_of_block[i] = copy;
      annot_arena_clear (&scratch);
    }
  return contexts;
}

static bool
is_same_source (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) == 0 : a == b;
}

/* Where COPY, which is from SOURCE, was called.  A stack holds only names, so
   among namesakes of the caller take the one from SOURCE, or else the only one
   with such an op.  */
static struct annot_position
call_position (const struct copy *copy, const char *source)
{
  struct annot_position found = { 0 };
  size_t n_found = 0;
  for (size_t i = 0; i < copy->parent->n_blocks; i++)
    {
      const struct annot_block *block = copy->parent->blocks[i];
      struct annot_position position = annot_op_position (block, copy->op);
      if (!position.line)
        continue;
      if (source && is_same_source (source, block->source))
        return position;
      found = position;
      n_found++;
    }
  return n_found == 1 ? found : (struct annot_position){ 0 };
}

/* The calls that led to INNERMOST, which is from SOURCE, or null.  A stack can
   be any depth, so there is no recursion.  */
static const struct annot_caller *
callers_of (struct annot_contexts *contexts, struct copy *innermost,
            const char *source)
{
  /* Make the calls that are not there yet, from the inside out.  */
  size_t n_new = 0;
  struct annot_caller *last = NULL;
  struct copy *copy = innermost;
  for (; copy->parent && !(copy->call && is_same_source (copy->source, source));
       copy = copy->parent, n_new++)
    {
      last = ANNOT_NEW (contexts->profile->arena, struct annot_caller, 1);
      *last = (struct annot_caller){ .function = copy->parent->function,
                                     .symbol = copy->parent->symbol,
                                     .op = copy->op,
                                     .position = call_position (copy, source) };
      copy->call = last;
      copy->source = source;
      source = last->position.source;
    }

  /* Link them to one another and to the first that was there.  */
  const struct annot_caller *outermost
      = copy->call ? copy->call->outermost : last;
  contexts->n_callers += n_new;
  size_t index = contexts->n_callers;
  for (struct copy *each = innermost; each != copy; each = each->parent)
    {
      each->call->outer = each->parent->call;
      each->call->outermost = outermost;
      each->call->index = --index;
    }
  return innermost->call;
}

const struct annot_context *
annot_context_of (struct annot_contexts *contexts, size_t index)
{
  const struct annot_block *block = contexts->profile->blocks[index];
  struct copy *copy = contexts->copy_of_block[index];
  struct annot_context *context
      = ANNOT_NEW (contexts->profile->arena, struct annot_context, 1);
  *context
      = (struct annot_context){ .block = block,
                                .function = copy->function,
                                .symbol = copy->symbol,
                                .position = annot_function_position (block),
                                .caller
                                = callers_of (contexts, copy, block->source) };
  for (; copy->parent; copy = copy->parent)
    context->depth++;
  return context;
}
