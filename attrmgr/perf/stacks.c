/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "perf/stacks.h"

#include <stdlib.h>
#include <sys/param.h>

#include <libiberty/libiberty.h>

#include "base/pattern.h"
#include "binary/calls.h"
#include "binary/unwinding.h"

#define TRUNCATED "(truncated)"
#define MISSING_FRAMES "(missing frames)"

/* The functions with which a stack starts, and those that come just before. */
#define FIRST_FUNCTIONS "main|ret_from_fork*|secondary_startup_64*"
#define STARTERS "start_thread|__libc_start_call_main|__restore_rt"

/* These are outermost, even if their binary is not here to say so.  */
#define ENTRY_POINTS "_start|_dl_start_user|clone|clone3|__clone|__clone3"

/* What comes between a call and the next function on the stack.  */
struct link
{
  /* These identify it.  */
  const struct annot_code_place *call;
  const struct annot_sampled_function *callee;
  bool may_skip; /* The walk of the stack has passed over a frame.  */

  uint32_t between;    /* The function that was called in fact, or 0.  */
  uint32_t inner_call; /* The one in BETWEEN, or 0.  */
  bool has_gap;        /* Frames are missing before CALLEE.  */
};

static void *
enlarge (void *old, size_t *capacity, size_t wanted, size_t size)
{
  *capacity = MAX (wanted, 2 * *capacity);
  return xrealloc (old, *capacity * size);
}

static int
is_same_function (const void *left, const void *right)
{
  const struct annot_sampled_function *a = left, *b = right;
  return a->source == b->source && a->line == b->line && a->region == b->region
         && strcmp (a->name, b->name) == 0;
}

static hashval_t
hash_function (const void *entry)
{
  const struct annot_sampled_function *function = entry;
  return htab_hash_string (function->name);
}

static hashval_t
hash_link (const void *entry)
{
  const struct link *link = entry;
  return htab_hash_pointer (link->call) + link->callee->number;
}

static int
is_same_link (const void *left, const void *right)
{
  const struct link *a = left, *b = right;
  return a->call == b->call && a->callee == b->callee
         && a->may_skip == b->may_skip;
}

static void
start (struct annot_stacks *stacks)
{
  struct annot_arena *arena = stacks->places->names.arena;
  stacks->tree.enlarge = enlarge;
  annot_context_tree_start (&stacks->tree);
  stacks->function_table
      = annot_new_table (hash_function, is_same_function, arena);
  stacks->link_table = annot_new_table (hash_link, is_same_link, arena);
}

static const struct annot_sampled_function *
intern_function (struct annot_stacks *stacks,
                 struct annot_sampled_function like)
{
  bool is_new;
  like.number = stacks->n_functions + 1;
  struct annot_sampled_function *function
      = annot_intern (stacks->function_table, &like, sizeof like, &is_new);
  if (is_new)
    ANNOT_APPEND (stacks->places->names.arena, stacks->functions,
                  stacks->n_functions, function);
  return function;
}

static uint32_t
gap (struct annot_stacks *stacks, const char *name)
{
  return intern_function (stacks,
                          (struct annot_sampled_function){ .name = name })
      ->number;
}

static enum annot_frame_role
role_of (const struct annot_code_place *place, const char *function)
{
  enum annot_frame_kind kind
      = place->is_placed
            ? annot_frame_kind_at (place->module->binary, place->address)
            : ANNOT_PLAIN_FRAME;
  if (kind == ANNOT_SIGNAL_FRAME || annot_chooses_name (STARTERS, function))
    return ANNOT_BEFORE_FIRST;
  if (annot_chooses_name (FIRST_FUNCTIONS, function))
    return ANNOT_FIRST;
  if (kind == ANNOT_OUTERMOST_FRAME
      || annot_chooses_name (ENTRY_POINTS, function))
    return ANNOT_ENTRY_POINT;
  return kind == ANNOT_UNLINKED_FRAME ? ANNOT_UNLINKED : ANNOT_ORDINARY;
}

/* Fill in what PLACE is as a frame, and return it.  */
static struct annot_code_place *
study (struct annot_stacks *stacks, struct annot_code_place *place)
{
  if (place->function)
    return place;
  const struct annot_body *body = annot_outermost_body (place);
  place->function = intern_function (
      stacks, (struct annot_sampled_function){
                  .place = place,
                  .name = body ? body->name
                               : annot_place_function (stacks->places, place),
                  .source = body ? body->start.source : place->module->name,
                  .region = body ? body->region.function : NULL,
                  .line = body ? body->start.line : 0 });
  place->role
      = role_of (place, place->function->region ?: place->function->name);
  return place;
}

static uint32_t
number_call (struct annot_stacks *stacks, struct annot_code_place *call)
{
  if (!call->call_number)
    {
      ANNOT_APPEND (stacks->places->names.arena, stacks->calls, stacks->n_calls,
                    call);
      call->call_number = stacks->n_calls;
    }
  return call->call_number;
}

static bool
is_kernel (const struct annot_location *frame)
{
  return frame->address > INT64_MAX;
}

/* Whether the frame I of SAMPLE has stopped for the kernel.  It then has the
   address of its next instruction, which may be a function's first.  */
static bool
is_interrupted (const struct annot_sample *sample, size_t i)
{
  return is_kernel (&sample->frames[i - 1]) && !is_kernel (&sample->frames[i]);
}

struct annot_code_place *
annot_place_of_call (struct annot_places *places,
                     const struct annot_sample *sample, size_t i)
{
  /* A return address may already be on the next line.  */
  struct annot_location call = sample->frames[i];
  if (!is_interrupted (sample, i))
    {
      call.address--;
      call.offset -= call.offset > 0;
    }
  return annot_place_of (places, &call);
}

/* The target of the direct call at CALL, or 0.  A frame pointer leads to the
   return address itself, and so CALL is the last byte of the instruction.  When
   perf unwinds a copy of the stack, it gives the byte before.  So *IS_EXACT
   tells how the stack was walked.  */
static uint64_t
target_of (const struct annot_code_place *call, bool *is_exact)
{
  if (!call->is_placed)
    return 0;
  const struct annot_binary *binary = call->module->binary;
  uint64_t start = call->address + 1 - ANNOT_DIRECT_CALL_BYTES;
  uint64_t target = annot_target_of_call (binary, start);
  *is_exact = target;
  return target ?: annot_target_of_call (binary, start + 1);
}

/* LINK has gone to the function at the place ENTRY, and CALLEE is running.
   Look there for the one instruction that can have led to that.  */
static void
link_through (struct annot_stacks *stacks, struct link *link,
              const struct annot_code_place *entry,
              const struct annot_code_place *callee)
{
  const struct annot_binary *binary = entry->module->binary;
  bool is_near = callee->module == entry->module;
  const struct annot_function_symbol *goal
      = is_near && callee->is_placed
            ? annot_function_at (binary, callee->address)
            : NULL;
  uint64_t address;
  size_t count = is_near && !goal
                     ? 0
                     : annot_count_transfers (
                         binary, annot_function_at (binary, entry->address),
                         goal ? goal->start : ANNOT_OTHER_MODULE,
                         link->may_skip, &address);
  link->between = entry->function->number;
  link->has_gap = link->may_skip && !(is_near && count);
  if (count == 1)
    link->inner_call = number_call (
        stacks, annot_place_at (stacks->places, entry->module, address));
}

static bool
may_skip_caller (const struct annot_stacks *stacks,
                 const struct annot_code_place *frame)
{
  return stacks->follows_frame_pointers && frame->role == ANNOT_UNLINKED;
}

static const struct link *
link_of (struct annot_stacks *stacks, const struct annot_code_place *call,
         const struct annot_code_place *callee)
{
  struct link like = { .call = call,
                       .callee = callee->function,
                       .may_skip = may_skip_caller (stacks, callee) };
  bool is_new, is_exact;
  struct link *link
      = annot_intern (stacks->link_table, &like, sizeof like, &is_new);
  if (!is_new)
    return link;

  uint64_t target = target_of (call, &is_exact);
  if (!target || target == ANNOT_OTHER_MODULE)
    {
      link->has_gap = link->may_skip;
      return link;
    }
  const struct annot_code_place *entry
      = study (stacks, annot_place_at (stacks->places, call->module, target));
  if (entry->function != callee->function)
    link_through (stacks, link, entry, callee);
  return link;
}

/* The frames of one sample, innermost first.  */
struct walk
{
  struct annot_code_place *frames[ANNOT_MAX_FRAMES];
  size_t count;
  bool is_whole;
  bool lacks_first; /* It is whole but for what was skipped at its start.  */
};

/* A walk that has gone astray finds numbers that are not in any code, or that
   would have the kernel call the program.  PLACE is that of the frame I.  */
static bool
is_astray (const struct annot_code_place *place,
           const struct annot_sample *sample, size_t i)
{
  return is_kernel (&sample->frames[i])
             ? !is_kernel (&sample->frames[i - 1])
             : !*place->module->name && !place->symbol;
}

/* Start WALK, which has its first frame, at the outermost that is wanted.  */
static void
find_frames (struct annot_stacks *stacks, struct walk *walk,
             const struct annot_sample *sample)
{
  bool has_sign = false;
  for (size_t i = 1; i < sample->n_frames; i++)
    {
      struct annot_code_place *call
          = annot_place_of_call (stacks->places, sample, i);
      if (is_astray (call, sample, i))
        break;
      bool is_exact;
      if (!has_sign && !is_interrupted (sample, i)
          && (has_sign = target_of (call, &is_exact)))
        stacks->follows_frame_pointers = is_exact;
      if (study (stacks, call)->role == ANNOT_BEFORE_FIRST)
        {
          walk->is_whole = true;
          walk->lacks_first
              = may_skip_caller (stacks, walk->frames[walk->count - 1]);
          break;
        }
      walk->frames[walk->count++] = call;
    }

  for (size_t i = walk->count; i-- > 0;)
    if (walk->frames[i]->role == ANNOT_FIRST)
      {
        walk->count = i + 1;
        walk->lacks_first = false;
        break;
      }
  enum annot_frame_role role = walk->frames[walk->count - 1]->role;
  walk->is_whole |= role == ANNOT_FIRST || role == ANNOT_ENTRY_POINT;
}

/* Go down from the parent and the call in KEY to FUNCTION, which is to make
   CALL.  */
static void
descend (struct annot_stacks *stacks, struct annot_context_key *key,
         uint32_t function, uint32_t call)
{
  key->function = function;
  key->parent = annot_enter_context (&stacks->tree, *key);
  key->call = call;
}

uint64_t *
annot_enter_stack (struct annot_stacks *stacks,
                   const struct annot_sample *sample,
                   struct annot_code_place *place, uint32_t thread)
{
  if (!stacks->tree.count)
    start (stacks);
  annot_bound_tree (&stacks->tree);

  struct walk walk;
  walk.frames[0] = study (stacks, place);
  walk.count = 1;
  walk.lacks_first = false;
  walk.is_whole = !sample->has_stack;
  find_frames (stacks, &walk, sample);
  stacks->n_stacks += sample->has_stack;
  stacks->n_truncated += !walk.is_whole;

  struct annot_context_key key = { .thread = thread };
  if (!walk.is_whole)
    descend (stacks, &key, gap (stacks, TRUNCATED), 0);
  else if (walk.lacks_first)
    descend (stacks, &key, gap (stacks, MISSING_FRAMES), 0);
  for (size_t i = walk.count - 1; i > 0; i--)
    {
      struct annot_code_place *call = walk.frames[i];
      descend (stacks, &key, call->function->number,
               number_call (stacks, call));
      if (is_interrupted (sample, i))
        continue;
      const struct link *link = link_of (stacks, call, walk.frames[i - 1]);
      if (link->between)
        descend (stacks, &key, link->between, link->inner_call);
      if (link->has_gap)
        descend (stacks, &key, gap (stacks, MISSING_FRAMES), 0);
    }
  descend (stacks, &key, place->function->number, 0);
  return stacks->tree.contexts[key.parent].counts;
}

void
annot_stacks_release (struct annot_stacks *stacks)
{
  free (stacks->tree.contexts);
  free (stacks->tree.chains);
  stacks->tree = (struct annot_context_tree){ 0 };
}
