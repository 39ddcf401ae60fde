/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Passing on what `perf record -o -' writes, with one repair.

   perf keeps a process's mappings across an exec.  To unwind, perf 6.1 takes
   the lowest mapping of a library for its base, which is the earlier program's
   in about half of all runs.  Stacks would then end at their first frame in the
   C library.  So each exec is followed by a mapping that covers the old ones.
 */
#ifndef ANNOT_TOOL_SAMPLING_RELAY_H
#define ANNOT_TOOL_SAMPLING_RELAY_H

#include <stdbool.h>
#include <stdio.h>

/* With this many bytes, there is always a whole record.  */
#define RELAY_BYTES (1 << 17)

/* Write the whole records among the LENGTH BYTES to OUT, and return their
   length.  IS_START if the bytes are the first of the recording.  */
size_t relay_records (const char *bytes, size_t length, bool is_start,
                      FILE *out);

#endif
