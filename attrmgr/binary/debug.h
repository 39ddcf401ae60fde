/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From an address to a position in the source, through the calls that were
   inlined there.  */
#ifndef ANNOT_BINARY_DEBUG_H
#define ANNOT_BINARY_DEBUG_H

#include "analysis/sites/copies.h"
#include "binary/binary.h"
#include "format/stack.h"
#include "support/weights.h"

struct annot_body;

/* A position within a body.  BODY is null if nothing is known.  */
struct annot_point
{
  struct annot_body *body;
  struct annot_position position;
};

/* A function's own code, or a copy that was inlined.  As in the plugin, a
   wrapper's code belongs to its call, and that of a part which GCC split off
   belongs to the function.  */
struct annot_body
{
  const char *name; /* The assembler name, or a plain one; see sampled.h.  */
  struct annot_position start;
  struct annot_point call;   /* Where it was inlined, if it was.  */
  struct annot_frame region; /* Zero unless it is one; see format/regions.h.  */

  /* For whoever writes the profile.  */
  struct annot_block *block;
  bool is_judged;
};

/* The code that the line table gives to one position.  */
struct annot_piece
{
  uint64_t address, bytes;
};

struct annot_pieces
{
  struct annot_piece *items;
  size_t count;
};

struct annot_debug;

/* The debug information of BINARY, or null if it has none.  It lives in the
   arena of NAMES, which is given the names of files.  */
struct annot_debug *annot_debug_open (const struct annot_binary *binary,
                                      struct annot_sums *names);

struct annot_point annot_point_at (struct annot_debug *debug, uint64_t address);

/* The function that is called by the instruction that ends just after ADDRESS,
   if the compiler has said; else null.  */
const char *annot_callee_at (struct annot_debug *debug, uint64_t address);

/* All the pieces of the function that holds ADDRESS; but none if they have been
   asked for before.  */
struct annot_pieces annot_take_pieces (struct annot_debug *debug,
                                       uint64_t address);

#endif
