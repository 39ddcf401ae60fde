/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The instructions of a recording.  However perf has named an instruction, it
   has one place.  */
#ifndef ANNOT_PERF_PLACES_H
#define ANNOT_PERF_PLACES_H

#include "perf/modules.h"
#include "perf/sample.h"

/* What a call led to.  */
struct annot_call_target
{
  const char *function;
  uint64_t calls, samples;
  struct annot_call_target *next;
};

/* What a frame means for the stack around it.  */
enum annot_frame_role
{
  ANNOT_ORDINARY,
  ANNOT_UNLINKED,     /* A walk of the frame pointers misses its caller.  */
  ANNOT_FIRST,        /* The stack starts with it.  */
  ANNOT_BEFORE_FIRST, /* The stack starts with its callee.  */
  ANNOT_ENTRY_POINT   /* It has no caller.  */
};

struct annot_sampled_function;

struct annot_code_place
{
  /* These identify it.  With IS_PLACED, ADDRESS is the binary's.  Otherwise it
     is OFFSET if there is a SYMBOL, and else as near as perf says.  */
  struct annot_sampled_module *module;
  const char *symbol;
  uint64_t address;

  bool is_placed;
  bool has_offset;
  uint64_t offset;
  struct annot_point point;

  /* From branch records.  A stretch is the straight code between two branches.
   */
  uint64_t stretches_started, stretches_ended, mispredicts;
  bool is_branch; /* A stretch ended here, not in a call or a return.  */

  struct annot_call_target *targets;
  uint64_t samples, code_bytes;

  /* It is not merely far out on some stack.  Only then does a lack of samples
     in its function count for feedback.  */
  bool is_observed;

  /* For stacks.c, which sets them when it first needs them.  */
  const struct annot_sampled_function *function;
  enum annot_frame_role role;
  uint32_t call_number;
};

/* Set the arena of NAMES and zero the rest.  */
struct annot_places
{
  struct annot_sums names;
  struct annot_sampled_module *modules;
  struct annot_code_place **items; /* In the order of their making.  */
  size_t count;
  htab_t table;

  /* What the addresses in stacks have proved to be, once that is known.  */
  bool knows_stack_kind;
  enum annot_address_kind stack_kind;
};

/* Until it is known what the addresses in stacks are, look for a sign of that
   in all the frames of SAMPLE.  */
void annot_study_stack (struct annot_places *places,
                        const struct annot_sample *sample);

struct annot_code_place *annot_place_of (struct annot_places *places,
                                         const struct annot_location *location);

/* The place of ADDRESS in the binary of MODULE.  */
struct annot_code_place *annot_place_at (struct annot_places *places,
                                         struct annot_sampled_module *module,
                                         uint64_t address);

/* That of the function whose code holds PLACE, or null.  */
struct annot_body *annot_outermost_body (const struct annot_code_place *place);

/* The name of the function that PLACE was written in; else its symbol, or its
   address.  */
const char *annot_place_function (struct annot_places *places,
                                  const struct annot_code_place *place);

/* Close the binaries, which the names in PLACES point into.  */
void annot_places_close (struct annot_places *places);

#endif
