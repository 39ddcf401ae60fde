/* SPDX-License-Identifier: MIT */
/* The run-time options, as ANNOT_OPTIONS gives them.  */
#ifndef ANNOT_CORE_OPTIONS_H
#define ANNOT_CORE_OPTIONS_H

#include "core/error.h"

#define ANNOT_MIN_BLOCK_BYTES 8
#define ANNOT_MAX_BLOCK_BYTES 4096
#define ANNOT_MAX_CACHE_BYTES (1 << 30)

/* SIZE_BYTES is a whole number of sets, at least one but not always a power
   of two, each of WAYS lines.  */
struct annot_cache_geometry
{
  uint32_t size_bytes;
  uint32_t line_bytes; /* A power of two.  */
  uint32_t ways;       /* Never 0: fully associative is a single set.  */
};

enum annot_cache_id
{
  ANNOT_ICACHE,
  ANNOT_DCACHE,
  ANNOT_LLCACHE,
  ANNOT_N_CACHES
};

/* All that can change a count.  */
struct annot_machine
{
  const char *preset;
  struct annot_cache_geometry caches[ANNOT_N_CACHES];
};

struct annot_options
{
  struct annot_machine machine;
  bool filter;
};

/* Set OPTIONS from TEXT: NAME=VALUE pairs between commas or blanks, of which
   the last wins.  Null or empty TEXT gives the defaults; so does failure.  */
bool annot_options_parse (struct annot_options *options, const char *text,
                          struct annot_error *error);

#define ANNOT_MACHINE_TEXT_BYTES 256

/* Describe MACHINE as its preset and its departures from that, such as
   "cachegrind,dcache_size=16384", however its options were spelled.  */
void annot_machine_text (const struct annot_machine *machine,
                         char text[ANNOT_MACHINE_TEXT_BYTES]);

#endif
