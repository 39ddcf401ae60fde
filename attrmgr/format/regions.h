/* SPDX-License-Identifier: MIT */
/* OpenMP regions.

   GCC moves the body of a directive such as "parallel" or "task" out of its
   function f, into one with the symbol "f._omp_fn.N".  The statements keep the
   ids that they have in f, so a region is saved as a copy of f:

     f<_omp_fn.1:4         region 1, whose directive is 4 lines below f's first
     get<f:7<_omp_fn.1:4   get, inlined there at op 7 of f

   A region is never inlined, so its frame is always the outermost.  */
#ifndef ANNOT_FORMAT_REGIONS_H
#define ANNOT_FORMAT_REGIONS_H

#include "format/profile.h"
#include "format/stack.h"

/* A region's part of a symbol: "_omp_fn.1".  */
struct annot_region_name
{
  char text[sizeof "_omp_fn.4294967295"];
  unsigned number;       /* One more than N.  It is 0 if there is no region.  */
  size_t function_bytes; /* The length of the function's symbol.  */
};

/* SYMBOL may also be that of a clone or a part of a region.  */
struct annot_region_name annot_region_in_symbol (const char *symbol);

/* The op in the frame of a region whose directive is on LINE.  */
static inline uint32_t
annot_region_op (uint64_t function_line, uint64_t line)
{
  return line > function_line ? (uint32_t)(line - function_line) : 0;
}

struct annot_region
{
  unsigned number; /* As above.  */
  uint32_t lines;  /* From the function's first to the directive.  */
};

/* The region that FRAME stands for, or whose own statements BLOCK holds.  */
struct annot_region annot_region_of_frame (const struct annot_frame *frame);
struct annot_region annot_region_of_block (const struct annot_block *block);

/* Count the regions of the settled PROFILE as parts of their functions, as the
   compiler needs them.  The blocks that it had are not changed.  */
bool annot_join_regions (struct annot_profile *profile,
                         struct annot_error *error);

#endif
