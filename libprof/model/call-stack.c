/* SPDX-License-Identifier: MIT */
/* The calls and returns that are new, or are not plain ones.  */

#include "model/call-stack.h"

#include <string.h>
#include <sys/param.h>

enum
{
  /* No stack pointer is odd.  */
  NO_SP = 1,

  ASIDE_SET_BITS = 14,
  ASIDE_WAYS = 4
};

static const struct annot_call_frame floor_frame
    = { .entry_sp = NO_SP, .call_sp = NO_SP };

bool
annot_call_stack_start (struct annot_call_stack *stack)
{
  stack->tree.enlarge = annot_enlarge;
  if (stack->tree.count)
    memset (stack->shortcuts, 0, sizeof stack->shortcuts);
  if (!annot_context_tree_start (&stack->tree)
      || !ANNOT_RESERVE (stack->frames, 1))
    return false;
  ANNOT_RELEASE (stack->aside);
  stack->top = stack->frames.at;
  *stack->top = floor_frame;
  stack->last_run = stack->turn = 0;
  return true;
}

bool
annot_call_stack_reserve (struct annot_call_stack *stack, size_t frames)
{
  size_t depth = stack->top - stack->frames.at;
  bool ok = ANNOT_RESERVE (stack->frames, depth + 1 + frames);
  stack->top = stack->frames.at + depth;
  return ok;
}

void
annot_bound_contexts (struct annot_call_stack *stack)
{
  struct annot_context_tree *tree = &stack->tree;
  if (!annot_is_overgrown (tree))
    return;

  struct annot_call_frame *frames = stack->frames.at, *aside = stack->aside.at;
  for (struct annot_call_frame *frame = frames; frame <= stack->top; frame++)
    tree->contexts[frame->context].is_in_use = true;
  for (size_t i = 0; i < stack->aside.count; i++)
    tree->contexts[aside[i].context].is_in_use = true;
  annot_bound_tree (tree);
  for (struct annot_call_frame *frame = frames; frame <= stack->top; frame++)
    frame->context = tree->contexts[frame->context].new_index;
  for (size_t i = 0; i < stack->aside.count; i++)
    aside[i].context = tree->contexts[aside[i].context].new_index;
  memset (stack->shortcuts, 0, sizeof stack->shortcuts);
}

static bool
is_floor (const struct annot_call_frame *frame)
{
  return frame->context == ANNOT_ROOT_CONTEXT;
}

static uint32_t
function_of (const struct annot_call_stack *stack,
             const struct annot_call_frame *frame)
{
  return stack->tree.contexts[frame->context].key.function;
}

static bool
is_deeper (uint32_t sp, uint32_t other)
{
  return (int32_t)(sp - other) < 0;
}

static struct annot_call_frame *
aside_set (const struct annot_call_stack *stack, uint32_t call_sp)
{
  size_t set = call_sp * UINT64_C (0x9e3779b97f4a7c15) >> (64 - ASIDE_SET_BITS);
  return &stack->aside.at[set * ASIDE_WAYS];
}

/* Pop a frame that has not returned.  In its set it takes the place of an
   earlier frame at the same address, or else of the oldest.  */
static void
set_top_aside (struct annot_call_stack *stack)
{
  struct annot_call_frame frame = *stack->top--;
  if (is_floor (&frame)
      || !ANNOT_RESERVE (stack->aside, (size_t)ASIDE_WAYS << ASIDE_SET_BITS))
    return;
  stack->aside.count = (size_t)ASIDE_WAYS << ASIDE_SET_BITS;
  struct annot_call_frame *set = aside_set (stack, frame.call_sp);
  size_t way = 0;
  while (way < ASIDE_WAYS - 1 && !is_floor (&set[way])
         && set[way].call_sp != frame.call_sp)
    way++;
  for (; way > 0; way--)
    set[way] = set[way - 1];
  *set = frame;
}

static struct annot_call_frame *
find_aside (const struct annot_call_stack *stack, uint32_t function,
            uint32_t sp)
{
  struct annot_call_frame *set = stack->aside.at ? aside_set (stack, sp) : NULL;
  for (size_t way = 0; set && way < ASIDE_WAYS; way++)
    if (set[way].call_sp == sp && function_of (stack, &set[way]) == function)
      return &set[way];
  return NULL;
}

static void
unwind_to (struct annot_call_stack *stack, const struct annot_call_frame *frame)
{
  while (stack->top > frame)
    set_top_aside (stack);
}

/* Make FRAME the only one.  Its callers are found again as it returns.  */
static void
switch_to (struct annot_call_stack *stack, struct annot_call_frame frame)
{
  unwind_to (stack, stack->frames.at);
  *++stack->top = frame;
}

static uint32_t
context_with_no_caller (struct annot_call_stack *stack, uint32_t function)
{
  struct annot_context_key key
      = { .parent = ANNOT_ROOT_CONTEXT, .function = function };
  return function ? annot_enter_context (&stack->tree, key)
                  : ANNOT_ROOT_CONTEXT;
}

/* Whether the top frame is still there when the function of ENTRY starts at SP.
   LAST is the run before that.  */
static bool
top_is_live (const struct annot_call_stack *stack,
             const struct annot_run_role *last,
             const struct annot_run_role *entry, uint32_t sp)
{
  const struct annot_call_frame *top = stack->top;
  if (!last->call || last->function != function_of (stack, top))
    return false;

  if (!last->is_tail_call)
    return true;

  /* Another function in the same place is the next callback.  */
  if (sp == top->entry_sp)
    return !last->callee || last->callee == entry->name;

  /* A tail call of unprobed code is over once its caller is seen again.  If
     there is no caller, take it to be over, or else main would seem to be
     called by a constructor.  */
  return !is_floor (top - 1);
}

/* Enter KEY by an indirect tail call.  An interpreter may make those without
   end, so each after the first takes the place of the one before.  */
static uint32_t
dispatch (struct annot_context_tree *tree, struct annot_context_key key)
{
  const struct annot_tree_context *from = &tree->contexts[key.parent];
  if (from->is_dispatched)
    {
      key.parent = from->key.parent;
      key.call = from->key.call;
    }
  uint32_t context = annot_enter_context (tree, key);
  tree->contexts[context].is_dispatched
      |= tree->contexts[context].key.parent == key.parent;
  return context;
}

void
annot_enter_function (struct annot_call_stack *stack,
                      const struct annot_run_role *roles, uint32_t last,
                      uint32_t entry, uint32_t sp)
{
  struct annot_call_frame *top = stack->top;
  const struct annot_run_role *call = &roles[last], *callee = &roles[entry];
  struct annot_context_key key = { .parent = top->context,
                                   .call = call->call,
                                   .function = callee->function };
  bool is_live = top_is_live (stack, call, callee, sp);
  bool replaces = is_live && call->is_tail_call && sp == top->entry_sp;
  bool is_direct
      = replaces || (is_live && annot_calls_at (top, sp + ANNOT_CALL_BYTES));
  if (is_live)
    top->last_run = last;
  if (replaces
      || (!is_live && !is_floor (top)
          && call->function == function_of (stack, top)))
    stack->top--;

  /* Unprobed code is calling back, perhaps after catching an exception.  Or a
     coroutine is starting, which may leave no frame but has a caller.  */
  if (!is_direct)
    {
      while (!is_floor (stack->top) && !is_deeper (sp, stack->top->entry_sp))
        set_top_aside (stack);
      if (!is_live || !is_floor (stack->top))
        {
          key.parent = stack->top->context;
          key.call = roles[stack->top->last_run].call;
        }
    }

  uint32_t context = !key.function ? key.parent
                     : replaces && !call->callee
                         ? dispatch (&stack->tree, key)
                         : annot_enter_context (&stack->tree, key);
  *++stack->top = (struct annot_call_frame){
    .entry_sp = sp, .context = context, .call_sp = sp - callee->frame_bytes
  };
  if (is_direct)
    {
      uint64_t hash;
      struct annot_shortcut *shortcut
          = annot_find_shortcut (stack, key.parent, last, entry, &hash);
      *shortcut = (struct annot_shortcut){ hash, context, callee->frame_bytes };
    }
}

void
annot_return_to (struct annot_call_stack *stack,
                 const struct annot_run_role *role, uint32_t sp)
{
  if (stack->top->entry_sp == sp - ANNOT_CALL_BYTES)
    stack->top--;
  struct annot_call_frame *frame = stack->top;
  while (frame > stack->frames.at
         && (function_of (stack, frame) != role->function
             || is_deeper (frame->entry_sp, sp)))
    frame--;

  /* A frame that is not quite there has used alloca, or is another
     coroutine's.  */
  struct annot_call_frame *aside = annot_calls_at (frame, sp)
                                       ? NULL
                                       : find_aside (stack, role->function, sp);
  if (aside)
    {
      struct annot_call_frame resumed = *aside;
      *aside = floor_frame;
      switch_to (stack, resumed);
    }
  else if (frame > stack->frames.at)
    unwind_to (stack, frame);
  else
    switch_to (stack,
               (struct annot_call_frame){
                   .entry_sp = sp + role->frame_bytes,
                   .context = context_with_no_caller (stack, role->function),
                   .call_sp = sp });
}

void
annot_find_function (struct annot_call_stack *stack, uint32_t function)
{
  struct annot_call_frame *frame = stack->top;
  while (!is_floor (frame) && function_of (stack, frame) != function)
    frame--;
  unwind_to (stack, frame);
  if (is_floor (frame) && function)
    *++stack->top
        = (struct annot_call_frame){ .entry_sp = NO_SP,
                                     .context
                                     = context_with_no_caller (stack, function),
                                     .call_sp = NO_SP };
}

struct annot_interrupted_call
annot_start_handler (struct annot_call_stack *stack)
{
  const struct annot_call_frame *top = stack->top;
  struct annot_interrupted_call interrupted
      = { .role = { .function = function_of (stack, top),
                    .frame_bytes = top->entry_sp - top->call_sp },
          .sp = top->call_sp,
          .last_run = stack->last_run };
  *++stack->top = floor_frame;
  stack->last_run = 0;
  return interrupted;
}

/* The handler may have switched coroutines, and so have lost its floor.  */
void
annot_end_handler (struct annot_call_stack *stack,
                   const struct annot_interrupted_call *interrupted)
{
  while (!is_floor (stack->top))
    stack->top--;
  if (stack->top > stack->frames.at)
    stack->top--;
  else if (interrupted->role.function)
    annot_return_to (stack, &interrupted->role, interrupted->sp);
  stack->last_run = interrupted->last_run;
}
