/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names of the blocks form a tree.  "f<g:7<main:3" is a child of
   "g<main:3", which is a child of "main".  Each node and each call is made once
   and shared, so that inlining N levels deep takes N of them and not N squared.
 */
#include "analysis/sites/copies.h"

#include <string.h>

#include "format/regions.h"
#include "support/demangle.h"
#include "support/memory.h"

struct function
{
  const char *symbol, *name;
};

/* A function, or one place where it was inlined.  */
struct node
{
  /* These identify it.  OP is the call within PARENT.  */
  const char *symbol;
  struct node *parent;
  uint32_t op;
  struct annot_region region; /* Only with no parent.  */

  const char *function;

  /* The blocks with its name, which are in a row.  There may be none.  */
  struct annot_block *const *blocks;
  size_t n_blocks;

  /* The call at OP, as last found, and the source that it was found for.  */
  struct annot_caller *call;
  const char *source;
};

struct annot_copies
{
  const struct annot_profile *profile;
  htab_t functions, nodes;
  struct node **node_of_block;
  const struct annot_function_copy **copy_of_block; /* Null until asked for.  */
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
  return position->is_in_marked_header || strstr (path, "/usr/include/")
         || strstr (path, "/usr/local/include/")
         || strstr (path, "/include/c++/") || strstr (path, "/lib/gcc/");
}

bool
annot_is_own_line (const struct annot_position *position)
{
  return position->line && !position->is_in_system_library
         && !annot_is_in_system_header (position);
}

struct annot_position
annot_function_position (const struct annot_block *block)
{
  const char *file = annot_block_text (block, ANNOT_KEY_FILE);
  uint64_t line = annot_block_number (block, ANNOT_KEY_LINE);
  return (struct annot_position){
    .file = file ? file : block->source,
    .source = block->source,
    .line = line ? line + annot_region_of_block (block).lines : 0,
    .is_in_system_library = annot_block_text (block, ANNOT_KEY_SYSTEM_LIBRARY),
    .is_in_marked_header = annot_block_number (block, ANNOT_KEY_SYSTEM_HEADER)
  };
}

/* An op has a file of its own only where that differs from its function's.  The
   pseudo-ops of a region are at its directive.  */
struct annot_position
annot_op_position (const struct annot_block *block, uint32_t op)
{
  const struct annot_attrs *attrs = &block->attrs;
  struct annot_position position = annot_function_position (block);
  if (annot_pseudo_op_name (op) && annot_region_of_block (block).number)
    return position;
  const char *source
      = annot_attrs_text (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_SOURCE);
  const char *file
      = annot_attrs_text (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_FILE);
  uint64_t line
      = annot_attrs_number (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_LINE);

  if (source)
    position = (struct annot_position){ source, source, .line = position.line,
                                        .is_in_system_library
                                        = position.is_in_system_library };
  if (file)
    position.file = file;
  if (line || !annot_pseudo_op_name (op))
    position.line = line;
  position.column
      = annot_attrs_number (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_COLUMN);
  return position;
}

static const struct function *
function_of (struct annot_copies *copies, const char *symbol)
{
  struct annot_arena *arena = copies->profile->arena;
  bool is_new;
  struct function *function
      = annot_intern (copies->functions, &(struct function){ .symbol = symbol },
                      sizeof *function, &is_new);
  if (is_new)
    {
      function->symbol = annot_arena_copy (arena, symbol);
      function->name = annot_demangle (function->symbol, arena);
    }
  return function;
}

const char *
annot_function_name (struct annot_copies *copies, const char *symbol)
{
  return function_of (copies, symbol)->name;
}

static hashval_t
hash_node (const void *entry)
{
  const struct node *node = entry;
  return htab_hash_string (node->symbol) + htab_hash_pointer (node->parent)
         + node->op + node->region.number;
}

static int
is_same_node (const void *left, const void *right)
{
  const struct node *a = left, *b = right;
  return a->parent == b->parent && a->op == b->op
         && a->region.number == b->region.number
         && a->region.lines == b->region.lines
         && strcmp (a->symbol, b->symbol) == 0;
}

/* If NODE is an OpenMP region, name it for that.  LINE is that of its
   directive, or 0.  */
static void
name_region (struct annot_copies *copies, struct node *node, uint64_t line)
{
  if (node->region.number)
    node->function
        = annot_name_region (annot_function_name (copies, node->symbol),
                             node->region.number, line, copies->profile->arena);
}

static struct node *
intern_node (struct annot_copies *copies, struct node like)
{
  bool is_new;
  struct node *node = annot_intern (copies->nodes, &like, sizeof like, &is_new);
  if (is_new)
    {
      const struct function *function = function_of (copies, like.symbol);
      node->symbol = function->symbol;
      node->function = function->name;
      name_region (copies, node, 0);
    }
  return node;
}

static struct node *
node_of_stack (struct annot_copies *copies, const struct annot_stack *stack)
{
  struct node like = { 0 };
  if (stack->depth)
    like.region = annot_region_of_frame (&stack->frames[stack->depth - 1]);
  for (size_t i = stack->depth - (like.region.number != 0); i-- > 0;)
    {
      like.symbol = stack->frames[i].function;
      like = (struct node){ .parent = intern_node (copies, like),
                            .op = stack->frames[i].op };
    }
  like.symbol = stack->function;
  return intern_node (copies, like);
}

struct annot_copies *
annot_copies_new (const struct annot_profile *profile)
{
  struct annot_arena *arena = profile->arena;
  struct annot_copies *copies = ANNOT_NEW (arena, struct annot_copies, 1);
  *copies = (struct annot_copies){
    .profile = profile,
    .functions = annot_new_name_table (arena),
    .nodes = annot_new_table (hash_node, is_same_node, arena),
    .node_of_block = ANNOT_NEW (arena, struct node *, profile->n_blocks),
    .copy_of_block
    = ANNOT_NEW (arena, const struct annot_function_copy *, profile->n_blocks)
  };

  struct annot_arena scratch = { .parent = arena };
  for (size_t i = 0; i < profile->n_blocks; i++)
    {
      struct annot_stack stack;
      annot_stack_split (profile->blocks[i]->name, &stack, &scratch);
      struct node *node = node_of_stack (copies, &stack);
      if (node->n_blocks++ == 0)
        node->blocks = &profile->blocks[i];
      if (node->region.number)
        name_region (copies, node,
                     annot_function_position (*node->blocks).line);
      copies->node_of_block[i] = node;
      copies->copy_of_block[i] = NULL;
      annot_arena_clear (&scratch);
    }
  return copies;
}

static bool
is_same_source (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) == 0 : a == b;
}

/* The block that has the call of NODE, which is from SOURCE; or null.  A stack
   holds only names, so among namesakes of the caller take the one from SOURCE,
   or else the only one with such an op.  */
static const struct annot_block *
calling_block (const struct node *node, const char *source)
{
  const struct annot_block *found = NULL;
  size_t n_found = 0;
  for (size_t i = 0; i < node->parent->n_blocks; i++)
    {
      const struct annot_block *block = node->parent->blocks[i];
      if (!annot_op_position (block, node->op).line)
        continue;
      if (source && is_same_source (source, block->source))
        return block;
      found = block;
      n_found++;
    }
  return n_found == 1 ? found : NULL;
}

/* The calls that led to INNERMOST, which is from SOURCE, or null.  A stack can
   be any depth, so there is no recursion.  */
static const struct annot_caller *
callers_of (struct annot_copies *copies, struct node *innermost,
            const char *source)
{
  /* Make the calls that are not there yet, from the inside out.  */
  size_t n_new = 0;
  struct annot_caller *last = NULL;
  struct node *node = innermost;
  for (; node->parent && !(node->call && is_same_source (node->source, source));
       node = node->parent, n_new++)
    {
      last = ANNOT_NEW (copies->profile->arena, struct annot_caller, 1);
      *last = (struct annot_caller){ .function = node->parent->function,
                                     .symbol = node->parent->symbol,
                                     .op = node->op,
                                     .block = calling_block (node, source) };
      if (last->block)
        last->position = annot_op_position (last->block, node->op);
      node->call = last;
      node->source = source;
      source = last->position.source;
    }

  /* Link them to one another and to the first that was there.  */
  const struct annot_caller *outermost
      = node->call ? node->call->outermost : last;
  copies->n_callers += n_new;
  size_t index = copies->n_callers;
  for (struct node *each = innermost; n_new-- > 0; each = each->parent)
    {
      each->call->outer = each->parent->call;
      each->call->outermost = outermost;
      each->call->index = --index;
    }
  return innermost->call;
}

const struct annot_function_copy *
annot_copy_of (struct annot_copies *copies, size_t index)
{
  if (copies->copy_of_block[index])
    return copies->copy_of_block[index];
  const struct annot_block *block = copies->profile->blocks[index];
  struct node *node = copies->node_of_block[index];
  struct annot_function_copy *copy
      = ANNOT_NEW (copies->profile->arena, struct annot_function_copy, 1);
  *copy = (struct annot_function_copy){
    .block = block,
    .function = node->function,
    .symbol = node->symbol,
    .position = annot_function_position (block),
    .caller = callers_of (copies, node, block->source)
  };
  for (; node->parent; node = node->parent)
    copy->depth++;
  copy->host = copy->caller ? copy->caller->outermost->block : block;
  return copies->copy_of_block[index] = copy;
}
