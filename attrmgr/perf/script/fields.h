/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The fields of a line of `perf script'.  Nothing says which were chosen, so
   each is known by its form and its padding:

     prog  3713 [001] 12560.572270:  500000 cycles:u:  401080 f+0x2f (/a/prog)
     comm  pid  cpu   time           period event      ip     symbol  module

   Branch records may follow, each as FROM/TO/FLAGS.  */
#ifndef ANNOT_PERF_SCRIPT_FIELDS_H
#define ANNOT_PERF_SCRIPT_FIELDS_H

#include "base/arena.h"
#include "binary/binary.h"
#include "perf/sample.h"

/* What comes before the addresses.  */
struct annot_heading
{
  const char *event; /* Not terminated.  */
  size_t event_length;
  uint64_t period;
  double seconds;
  struct annot_task_id task;
  const char *name; /* The thread's; not terminated, and may be empty.  */
  size_t name_length;
  const char *rest; /* All of the line if it has neither time nor event.  */
};

struct annot_heading annot_parse_heading (const char *line);

/* TEXT starts with "PROCESS/THREAD", "PROCESS:THREAD" or "THREAD".  */
struct annot_task_id annot_parse_task (const char *text);

/* If LINE tells of something other than a sample, return it from the word
   "PERF_RECORD_..." on.  Otherwise return null.  */
const char *annot_find_record (const char *line);

/* Whether LINE is what the field "srcline" adds, such as "  sort.c:12".  */
bool annot_is_source_line (const char *line);

/* Add the branch records in REST to SAMPLE, set *LOCATION, and return whether
   REST has one.  Strings are put in ARENA.  */
bool annot_parse_addresses (const char *rest, struct annot_location *location,
                            struct annot_sample *sample,
                            struct annot_arena *arena);

/* If LINE tells of executable code being mapped from a file, set *MAPPING and
   return the file's name.  Otherwise return null.  *BUILD becomes the file's
   build id, in ARENA, or null if LINE has none.  */
const char *annot_parse_mapping (const char *line,
                                 struct annot_mapping *mapping,
                                 const char **build, struct annot_arena *arena);

#endif
