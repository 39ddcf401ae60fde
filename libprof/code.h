/* SPDX-License-Identifier: MIT */
/* What the ids in the streams stand for, in the form that is quickest to
   simulate.  Nothing here points into a module, so events that outlive their
   module do no harm.

   Id 0 stands for nothing; probes use it until their module is registered.  */
#ifndef ANNOT_CODE_H
#define ANNOT_CODE_H

#include "abi/events.h"
#include "core/options.h"
#include "pages.h"
#include "model/predictor.h"
#include "module.h"

/* Lines of code are numbered closely over all modules, so that 32 bits hold
   them.  A line's number and its address agree modulo ANNOT_FILTER_SETS.  */
#define ANNOT_NO_LINE UINT32_MAX

/* An instruction that may start a line.  The ones between two of these stay
   in the line just fetched, and cannot miss.  */
struct annot_fetch
{
  uint64_t address;
  uint32_t instruction;
  uint32_t bytes;
  uint32_t lines[2]; /* Its first and its last.  */
};

struct annot_run
{
  /* If these are the newest of their sets, none of its fetches matters.
     ANNOT_NO_LINE never is.  */
  uint32_t lines[2];
  struct annot_outcome outcome;
};

/* What is seldom needed about a run.  */
struct annot_run_details
{
  uint32_t first_fetch, fetches;
  uint32_t branch_address; /* Its low half, if the run is an indirect one.  */
  bool is_indirect, is_call;
};

struct annot_access
{
  uint16_t bytes; /* 1 for an aligned access that fits a line.  */
  uint8_t displacement;
  bool is_followed; /* By another that shares its event.  */
};

/* All zeros is empty.  */
struct annot_code
{
  ANNOT_ARRAY (struct annot_run) runs;
  ANNOT_ARRAY (struct annot_run_details) details;
  ANNOT_ARRAY (struct annot_fetch) fetches;
  ANNOT_ARRAY (struct annot_access) accesses;
  size_t instructions;
  uint32_t lines;
};

/* Whether a filter can stand in front of CACHE: two lines with the same set
   must have the same entry.  */
static inline bool
annot_can_filter (const struct annot_options *options,
                  enum annot_cache_id cache)
{
  const struct annot_cache_geometry *shape = &options->machine.caches[cache];
  return options->filter && shape->line_bytes == ANNOT_FILTER_LINE_BYTES
         && shape->size_bytes / shape->ways
                    % (ANNOT_FILTER_SETS * ANNOT_FILTER_LINE_BYTES)
                == 0;
}

/* Add id 0 to the empty CODE.  False if memory runs out.  */
bool annot_code_start (struct annot_code *code);

/* Give ids to the runs, accesses and instructions of MODULE, and tell its
   probes.  False if memory runs out.  */
bool annot_code_add (struct annot_code *code, struct annot_module *module,
                     const struct annot_options *options);

#endif
