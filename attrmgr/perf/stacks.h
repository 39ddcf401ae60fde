/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the call stacks of samples to calling contexts.

   A stack starts at main, or at a thread's own function or a signal handler, as
   in a probed run.  It is also checked against the code:

     the stack             the code                 the context
     f g                   f is not outermost       (truncated) f g
     main g                main calls f there       main f g
     main g, by frame      g has no frame pointer,  main (missing frames) g
       pointers            and the call is indirect

   So a caller that is lost to a tail call, or to a walk of the frame pointers,
   comes back if it was called directly.  */
#ifndef ANNOT_PERF_STACKS_H
#define ANNOT_PERF_STACKS_H

#include "format/contexts.h"
#include "perf/places.h"

/* A function of the machine code, with any parts that were split off it.  */
struct annot_sampled_function
{
  const struct annot_code_place *place; /* Any in it; null for a gap.  */
  const char *name, *source;
  const char *region; /* Null unless it is one of OpenMP.  */
  uint64_t line;
  uint32_t number;
};

/* Set PLACES, and zero the rest.  */
struct annot_stacks
{
  struct annot_places *places;
  struct annot_context_tree tree;

  /* What the keys of TREE number, from 1.  */
  struct annot_sampled_function **functions;
  size_t n_functions;
  const struct annot_code_place **calls;
  size_t n_calls;

  htab_t function_table, link_table;
  bool follows_frame_pointers; /* By the latest sign.  */
  uint64_t n_stacks, n_truncated;
};

/* Return the counters of the context of SAMPLE, which was taken at PLACE in the
   thread with the label THREAD.  They are valid until the next call.  */
uint64_t *annot_enter_stack (struct annot_stacks *stacks,
                             const struct annot_sample *sample,
                             struct annot_code_place *place, uint32_t thread);

/* The place of the call that the frame I of SAMPLE is making, where I is not 0.
 */
struct annot_code_place *annot_place_of_call (struct annot_places *places,
                                              const struct annot_sample *sample,
                                              size_t i);

/* Free the tree.  */
void annot_stacks_release (struct annot_stacks *stacks);

#endif
