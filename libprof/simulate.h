/* SPDX-License-Identifier: MIT */
/* Running a thread's events through the models.  */
#ifndef ANNOT_SIMULATE_H
#define ANNOT_SIMULATE_H

#include <pthread.h>

#include "area.h"
#include "counts.h"
#include "model/cache.h"

/* The cache that all threads share.  */
struct annot_last_level
{
  pthread_mutex_t lock;
  struct annot_cache cache;
};

/* A first-level miss, on its way to the last level.  */
struct annot_miss
{
  uint64_t address;
  struct annot_misses *counts;
  uint32_t bytes;
  uint32_t time; /* How many control events came before it.  */
};

/* The part of the machine that a thread has to itself.  */
struct annot_core
{
  struct annot_cache icache, dcache;
  struct annot_predictor predictor;

  /* The filter for instructions, which is like the one for data.  */
  uint32_t newest_lines[ANNOT_FILTER_SETS];
  bool filters_lines;

  ANNOT_ARRAY (struct annot_miss) fetch_misses, data_misses;
};

/* Make CORE, which is zeroed or has been started before, cold.  False if
   memory runs out.  */
bool annot_core_start (struct annot_core *core,
                       const struct annot_options *options);

/* Some events, and all that simulating them involves.  */
struct annot_batch
{
  const struct annot_area *area;
  struct annot_cursors from, to;
  const struct annot_code *code;
  struct annot_core *core;
  struct annot_last_level *last_level;
  struct annot_counts *counts;
};

/* The counts do not depend on where one batch ends and the next begins.
   False if memory ran out, and some are missing.  */
bool annot_simulate (const struct annot_batch *batch);

#endif
