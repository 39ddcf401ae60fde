/* SPDX-License-Identifier: MIT */
/* The run-time options, as ANNOT_OPTIONS gives them.  */
#ifndef ANNOT_MACHINE_OPTIONS_H
#define ANNOT_MACHINE_OPTIONS_H

#include "base/error.h"
#include "machine/machine.h"

#define ANNOT_MIN_BLOCK_BYTES 8
#define ANNOT_MAX_BLOCK_BYTES 4096
#define ANNOT_MAX_CACHE_BYTES (1 << 30)

#define ANNOT_OPTION_SEPARATORS ", \t\r\n"
#define ANNOT_PATTERNS_BYTES 512

struct annot_options
{
  struct annot_machine machine;
  uint32_t filter;
  uint32_t uses_second_core;
  uint32_t samples;           /* If the build can.  */
  uint32_t sample_after;      /* So many of a thread's instructions.  */
  uint32_t counts_from_start; /* Or else from annot_start.  */
  uint32_t tracks_data;
  uint32_t tracks_contexts;
  uint32_t takes_commands; /* See control.h.  */

  /* Those that count; see base/pattern.h.  */
  char programs[ANNOT_PATTERNS_BYTES], threads[ANNOT_PATTERNS_BYTES];
};

static inline bool
annot_is_line_size (uint64_t bytes)
{
  return bytes >= ANNOT_MIN_BLOCK_BYTES && bytes <= ANNOT_MAX_BLOCK_BYTES
         && !(bytes & (bytes - 1));
}

/* Set OPTIONS from TEXT: NAME=VALUE pairs between commas or blanks, of which
   the last wins.  Null or empty TEXT gives the defaults.  Failure gives
   a preset.  */
bool annot_options_parse (struct annot_options *options, const char *text,
                          struct annot_error *error);

/* Check each option in TEXT by itself, though not that they fit together.  */
bool annot_options_check (const char *text, struct annot_error *error);

#define ANNOT_MACHINE_TEXT_BYTES 1024

/* Describe MACHINE as its preset and its departures from that, such as
   "cachegrind,dcache_size=16384", however its options were spelled.  For
   "host" those include the caches in which it differs from "generic".  */
void annot_machine_text (const struct annot_machine *machine,
                         char text[ANNOT_MACHINE_TEXT_BYTES]);

/* The reverse, which gives the same machine on any computer.  */
bool annot_machine_parse (struct annot_machine *machine, const char *text,
                          struct annot_error *error);

#endif
