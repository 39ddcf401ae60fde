/* SPDX-License-Identifier: MIT */
/* When in a run things happened.  */

#include "simulating/timeline.h"

enum
{
  SHORTEST_PERIOD_SHIFT = 14,
  /* Periods double in length after each 2 ** DOUBLING_SHIFT of them.  */
  DOUBLING_SHIFT = 6,
  /* A prime, so that it keeps step with no ordinary loop.  */
  EVENTS_PER_SAMPLE = 509
};

struct annot_period
annot_period_at (uint64_t time)
{
  uint64_t units = time >> SHORTEST_PERIOD_SHIFT;
  unsigned doublings
      = 63 - __builtin_clzll (units | 1 << DOUBLING_SHIFT) - DOUBLING_SHIFT;
  uint64_t index = units >> doublings;
  return (struct annot_period){
    .number = (doublings << DOUBLING_SHIFT) + index,
    .end = (index + 1) << doublings << SHORTEST_PERIOD_SHIFT,
  };
}

bool
annot_record_time (const struct annot_batch *batch,
                   const uint64_t readings[ANNOT_GAUGE_INSTRUCTIONS])
{
  uint64_t time = batch->time;
  annot_bag *bag = &batch->counts->bags[ANNOT_BAG_TIMELINE];
  union annot_bag_key key = { .reading.period = annot_period_at (time).number };
  bool ok = true;
  for (; key.reading.gauge < ANNOT_GAUGE_INSTRUCTIONS; key.reading.gauge++)
    ok &= annot_bag_add (bag, key, readings[key.reading.gauge]);

  const uint32_t *events = batch->control + batch->first;
  for (size_t i = EVENTS_PER_SAMPLE - 1 - time % EVENTS_PER_SAMPLE;
       i < readings[ANNOT_GAUGE_EVENTS]; i += EVENTS_PER_SAMPLE)
    {
      const struct annot_run_details *run = &batch->code->details.at[events[i]];
      key.reading.run = run->first_of_function;
      key.reading.origin = run->origin;
      ok &= annot_bag_add (bag, key, batch->code->instructions.at[events[i]]);
    }
  return ok;
}
