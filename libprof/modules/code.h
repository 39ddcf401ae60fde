/* SPDX-License-Identifier: MIT */
/* What the ids in the streams stand for, in the form that is quickest to
   simulate.  Nothing here points into a module, so events that outlive their
   module do no harm.

   Runs have one series of ids, and accesses and instructions share another.  Id
   0 stands for nothing; probes use it until their module is registered.

   For the predictors, the code of all modules is laid end to end, each keeping
   its offset in a page.  A branch is known by its offset in that layout, which
   does not depend on where the modules were loaded.  */
#ifndef ANNOT_MODULES_CODE_H
#define ANNOT_MODULES_CODE_H

#include "base/pages.h"
#include "machine/options.h"
#include "model/call-stack.h"
#include "model/code-cache.h"
#include "model/predictor.h"
#include "modules/module.h"
#include "recording/area.h"

/* A line that is always present and in no set, for runs that fetch nothing.  */
#define ANNOT_IDLE_LINE 1

/* The fetch of an instruction that may reach a new cache line.  Other
   instructions stay in the line just fetched, and cannot miss.  */
struct annot_fetch
{
  uint64_t address;
  uint32_t id;
  uint32_t first_line;
  uint16_t lines, bytes;
};

/* What is seldom needed about a run.  */
struct annot_run_details
{
  struct annot_branch branch; /* An indirect one lacks its target.  */
  uint32_t first_fetch, fetches;
  bool has_bundle;
  bool is_predicted;
  bool is_predicate, is_call;
  bool follows_taken_branch;
  bool has_outcome; /* OUTCOME is the short form of its predicate.  */
  struct annot_outcome outcome;

  /* For the timeline: where its code was written.  */
  uint32_t first_of_function, origin;
};

struct annot_access
{
  uint8_t bytes; /* 1 for an aligned access that fits a line.  */
  uint8_t displacement;
  bool is_followed; /* By another that shares its event.  */
  bool is_note;     /* Its events are for simulating/notes.c alone.  */
};

/* All zeros is empty.  */
struct annot_code
{
  /* For each run.  LINES has its line or bundle (see model/code-cache.h); if
     that is present, no fetch of the run can miss.  Only DETAILS uses its
     COUNT.  */
  ANNOT_ARRAY (uint32_t) lines;
  ANNOT_ARRAY (struct annot_outcome) outcomes;
  ANNOT_ARRAY (uint32_t) instructions; /* As the profile counts them.  */
  /* A function goes by its first run, and a call by its instruction.  */
  ANNOT_ARRAY (struct annot_run_role) roles;
  ANNOT_ARRAY (struct annot_run_details) details;

  /* For model/code-cache.h.  The first has all lines and bundles.  */
  ANNOT_ARRAY (uint32_t) first_memberships;
  ANNOT_ARRAY (struct annot_membership) memberships;
  uint32_t most_line_uses; /* By the fetches of any one run.  */

  ANNOT_ARRAY (struct annot_fetch) fetches;
  ANNOT_ARRAY (struct annot_access) accesses; /* Instructions are gaps.  */
  uint32_t bytes;                             /* Laid end to end.  */
  bool has_trees;
};

/* Add id 0 and the notes to the empty CODE.  False if memory runs out.  */
bool annot_code_start (struct annot_code *code,
                       const struct annot_machine *machine);

/* Give ids to the runs, accesses and instructions of MODULE, and tell its
   probes.  False if memory runs out; their ids then stay zero.  */
bool annot_code_add (struct annot_code *code, struct annot_module *module,
                     const struct annot_options *options);

#endif
