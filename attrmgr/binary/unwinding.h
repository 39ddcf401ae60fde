/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a binary's tables for unwinding say of its code.  Stripping leaves them
   in place, since exceptions need them.  */
#ifndef ANNOT_BINARY_UNWINDING_H
#define ANNOT_BINARY_UNWINDING_H

#include "binary/binary.h"

/* The functions of .eh_frame that have no symbol, by address.  They are named
   after FILE, as in "libz.so.1+0x4a30".  The symbols of BINARY are indexed.  */
struct annot_function_symbols
annot_find_nameless (const struct annot_binary *binary, const char *file,
                     struct annot_arena *arena);

enum annot_frame_kind
{
  ANNOT_PLAIN_FRAME,     /* Or one of which nothing is known.  */
  ANNOT_UNLINKED_FRAME,  /* It is not in the chain of frame pointers.  */
  ANNOT_OUTERMOST_FRAME, /* It starts a thread, and has no caller.  */
  ANNOT_SIGNAL_FRAME     /* A signal handler returns to it.  */
};

/* The frame of the code at ADDRESS.  */
enum annot_frame_kind annot_frame_kind_at (const struct annot_binary *binary,
                                           uint64_t address);

#endif
