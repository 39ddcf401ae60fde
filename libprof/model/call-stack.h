/* SPDX-License-Identifier: MIT */
/* A copy of one thread's stack of calls, with the context of each frame.

   It hears of each entry to a function and each return to one, with the stack
   pointer.  That tells which frame a return is to, even after longjmp or an
   exception.  Frames that are left without returning are set aside, in case
   they are a coroutine's and control comes back to them.

   Stack pointers are cut to 32 bits, and the stack grows down.  */
#ifndef ANNOT_MODEL_CALL_STACK_H
#define ANNOT_MODEL_CALL_STACK_H

#include "base/pages.h"
#include "cpu.h"
#include "format/context-tree.h"

/* What a run has to do with calls.  Functions and calls are never 0.  */
struct annot_run_role
{
  uint32_t function;
  uint32_t frame_bytes; /* The function's; see abi/tables.h.  */
  uint32_t call;        /* The one that it ends in, or 0.  */
  bool is_tail_call;
  /* Hashes of the names of the function, and of a direct call's callee.  */
  uint16_t name, callee;
};

struct annot_call_frame
{
  uint32_t context;
  uint32_t last_run;          /* The one that ended in its latest call.  */
  uint32_t entry_sp, call_sp; /* On entry, and at its own calls.  */
};

/* What a plain call or tail call led to when it was last made.  */
struct annot_shortcut
{
  uint64_t key;
  uint32_t context;
  uint32_t frame_bytes;
};

enum
{
  ANNOT_SHORTCUT_BITS = 13,
  /* A call may have this much in arguments on the stack, and still be quick. */
  ANNOT_PUSHED_BYTES = 128
};

/* All zeros until it is started.  */
struct annot_call_stack
{
  struct annot_context_tree tree;

  /* The first of the FRAMES is a floor, and so is the one that each signal
     handler stands on.  A floor's context is the root.  */
  ANNOT_ARRAY (struct annot_call_frame) frames;
  struct annot_call_frame *top;
  uint32_t last_run;
  uint32_t turn; /* Chooses the part of a batch to count, if not all.  */

  ANNOT_ARRAY (struct annot_call_frame) aside; /* By a hash of CALL_SP.  */
  struct annot_shortcut shortcuts[1 << ANNOT_SHORTCUT_BITS];
};

/* Those that return bool return false if memory runs out.  */

/* Empty STACK.  Any contexts that it had are lost.  */
bool annot_call_stack_start (struct annot_call_stack *stack);

/* Make room for so many more FRAMES.  */
bool annot_call_stack_reserve (struct annot_call_stack *stack, size_t frames);

/* Prune the tree if it has grown too large.  */
void annot_bound_contexts (struct annot_call_stack *stack);

/* The run ENTRY has started a function, at SP.  The run LAST came before it.
   ROLES are by run.  */
void annot_enter_function (struct annot_call_stack *stack,
                           const struct annot_run_role *roles, uint32_t last,
                           uint32_t entry, uint32_t sp);

/* Control is back in the function of ROLE, at SP.  */
void annot_return_to (struct annot_call_stack *stack,
                      const struct annot_run_role *role, uint32_t sp);

/* Control is in FUNCTION, and may have got there unseen.  */
void annot_find_function (struct annot_call_stack *stack, uint32_t function);

/* What a signal has interrupted.  */
struct annot_interrupted_call
{
  struct annot_run_role role;
  uint32_t sp, last_run;
};

/* A handler starts with no caller.  These each need room for a frame.  */
struct annot_interrupted_call
annot_start_handler (struct annot_call_stack *stack);
void annot_end_handler (struct annot_call_stack *stack,
                        const struct annot_interrupted_call *interrupted);

/* The fast paths below take and return the top frame, so that it can stay in a
   register.  They return null if the function above has to do the work.  */

/* Whether FRAME could be making a call at SP.  */
static inline bool
annot_calls_at (const struct annot_call_frame *frame, uint32_t sp)
{
  return !((frame->call_sp - sp) & ~(ANNOT_PUSHED_BYTES - sizeof (void *)));
}

/* Each call in a chain has to wait for the context of the one before, so that
   is added only after the slow part of the hash.  */
static inline struct annot_shortcut *
annot_find_shortcut (struct annot_call_stack *stack, uint32_t context,
                     uint32_t last, uint32_t entry, uint64_t *key)
{
  uint64_t hash
      = ((uint64_t)entry << 32 | last) * UINT64_C (0x9e3779b97f4a7c15);
  *key = hash + context;
  return &stack->shortcuts[((hash >> (64 - ANNOT_SHORTCUT_BITS)) + context)
                           % (1 << ANNOT_SHORTCUT_BITS)];
}

static inline struct annot_call_frame *
annot_enter_quickly (struct annot_call_stack *stack,
                     struct annot_call_frame *top, uint32_t last,
                     uint32_t entry, uint32_t sp)
{
  uint64_t key;
  const struct annot_shortcut *shortcut
      = annot_find_shortcut (stack, top->context, last, entry, &key);
  if (shortcut->key != key)
    return NULL;
  if (__builtin_expect (annot_calls_at (top, sp + ANNOT_CALL_BYTES), 1))
    top++->last_run = last;
  else if (top->entry_sp != sp)
    return NULL;
  top->entry_sp = sp;
  top->context = shortcut->context;
  top->call_sp = sp - shortcut->frame_bytes;
  return top;
}

/* If the callee had no probes, there is no frame to pop.  */
static inline struct annot_call_frame *
annot_return_quickly (struct annot_call_frame *top, uint32_t sp)
{
  top -= top->entry_sp == sp - ANNOT_CALL_BYTES;
  return annot_calls_at (top, sp) ? top : NULL;
}

#endif
