/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The cost model of prefetching.

   An iteration is *busy* with its instructions and mispredictions, and *stalls*
   for its misses.  Without a prefetch, the core runs on into later iterations,
   so that some of them stall together.  With one, the stalls pass while the
   loop is busy, as fast as the core can take misses:

     without:  busy + stall / iterations that overlap
     with:     the greater of  busy + added instructions
                          and  stall / misses that are under way at once

   The first iterations of each run get no prefetch, and so pay for both.  A
   scout comes before its loop, which waits once for all the misses:

     with:     busy + added instructions + stall / trips  */

#include "optimize/prefetch/policy.h"

#include <math.h>

/* Real loops that do not miss reach about this share of a core's width.  */
#define USED_WIDTH 0.5

/* How many instructions can wait for their operands.  All the known cores have
   80 to 100 places for integer arithmetic.  */
#define SCHEDULER_INSTRUCTIONS 90

/* A prefetch waits for its page before it counts as a miss, so even a core that
   has few misses under way gains from this many lines.  */
#define MIN_LINES_AHEAD 32

/* The core's limit on lines is not spread more thinly than this.  */
#define MIN_DISTANCE_LIMIT 16

/* Real inputs tend to be larger than the training's, so this share of the
   misses that stopped in the last cache is taken to go further.  */
#define GROWTH_SHARE (1 / 16.0)

/* Other cores, and the program's other data, are taken to leave this fraction
   of the last cache.  */
#define LAST_CACHE_SHARES 4

/* The profile does not tie a callee's instructions to the loop.  */
#define INSTRUCTIONS_PER_CALL 30

/* With no executions to weigh them against, it takes this many times the
   misses, so that a stray sample does not pass.  */
#define UNSURE_MISSES_SCALE 100

/* The executions for which a stream keeps its stride.  */
#define MIN_STREAM_RUN 64

/* A stream misses D1 at this share of its lines, at least.  Its neighbours may
   be charged with the rest.  */
#define MIN_NEW_LINE_SHARE (1 / 3.0)

/* The share of the iterations that must miss at a later link of a chain.  */
#define MIN_LINK_PERCENT 10

/* An inner loop is followed for up to this fraction beyond its average.  */
#define MAX_EXTRA_TRIPS 0.6

/* After so many lines of a row, the hardware follows it.  */
#define MAX_STREAM_LINES 4

/* A gain that is further than this from a whole number is not steady.  */
#define MAX_GAIN_ERROR 0.2

/* For an inner loop that is taken to be short, but was not measured.  */
#define GUESSED_INNER_TRIPS 4

static double
least (double a, double b)
{
  return a < b ? a : b;
}

static double
most (double a, double b)
{
  return a > b ? a : b;
}

static bool
has_share (uint64_t part, uint64_t whole, unsigned percent)
{
  return 100.0 * part >= (double)percent * whole;
}

unsigned
annot_miss_percent (const struct annot_access_figures *access)
{
  if (access->misses >= access->executions)
    return 100;
  return 100.0 * access->misses / access->executions;
}

bool
annot_misses_often (const struct annot_access_figures *access)
{
  uint64_t scale = access->executions ? 1 : UNSURE_MISSES_SCALE;
  return access->misses >= scale * prefetch_min_misses
         && annot_miss_percent (access) >= prefetch_min_miss_percent;
}

void
annot_add_misses (struct annot_access_figures *sum,
                  const struct annot_access_figures *other)
{
  sum->misses += other->misses;
  sum->memory_misses += other->memory_misses;
  sum->page_walks += other->page_walks;
}

bool
annot_hardware_follows (int64_t stride_bytes)
{
  int64_t limit = prefetch_min_stride_bytes;
  return stride_bytes > -limit && stride_bytes < limit;
}

bool
annot_has_long_stride (const struct annot_access_figures *access)
{
  return !annot_hardware_follows (access->stride_bytes)
         && has_share (access->stride_misses, access->d1_misses,
                       prefetch_min_stride_percent);
}

double
annot_stride_run (const struct annot_access_figures *access)
{
  if (access->stride_misses == 0)
    return 0;
  if (access->stride_misses >= access->d1_misses)
    return access->executions;
  return (double)access->executions
         / (access->d1_misses - access->stride_misses);
}

bool
annot_is_stream (const struct annot_access_figures *access)
{
  return access->stride_bytes != 0
         && annot_hardware_follows (access->stride_bytes)
         && annot_stride_run (access) >= MIN_STREAM_RUN;
}

bool
annot_retraces (const struct annot_access_figures *access, int64_t step_bytes)
{
  double lines_each
      = least (fabs ((double)step_bytes) / ANNOT_PREFETCH_LINE_BYTES, 1);
  return access->d1_misses
         < access->executions * lines_each * MIN_NEW_LINE_SHARE;
}

int64_t
annot_steady_gain (const struct annot_access_figures *access, uint64_t calls,
                   double unit_bytes)
{
  if (!annot_is_stream (access) || calls == 0)
    return 0;
  double units
      = (double)access->stride_bytes * access->d1_misses / calls / unit_bytes;
  if (fabs (units) > ANNOT_PREFETCH_LINE_BYTES)
    return 0;
  int64_t whole = units + (units < 0 ? -0.5 : 0.5);
  return fabs (units - whole) < MAX_GAIN_ERROR ? whole : 0;
}

static double
instructions_each (const struct annot_loop_figures *loop)
{
  if (loop->iterations == 0 || loop->instructions == 0)
    return loop->statements;
  return (loop->instructions + (double)loop->calls * INSTRUCTIONS_PER_CALL)
         / loop->iterations;
}

static double
mispredicts_each (const struct annot_loop_figures *loop)
{
  return loop->iterations ? (double)loop->mispredicts / loop->iterations : 0;
}

/* How many iterations stall together without any help.  The core runs on until
   its window or its scheduler is full, or a wrong guess needs the load.  */
static double
overlap (const struct annot_core *core, const struct annot_proposal *proposal)
{
  double share
      = most (instructions_each (&proposal->loop) / core->window,
              instructions_each (&proposal->waiting) / SCHEDULER_INSTRUCTIONS)
        + mispredicts_each (&proposal->waiting);
  return 1 / least (share, 1);
}

/* The cycles that an iteration of LOOP is busy for, with ADDED instructions. */
static double
busy_cycles (struct annot_hardware hardware,
             const struct annot_loop_figures *loop, unsigned added)
{
  double slots = instructions_each (loop) / USED_WIDTH
                 + added * (4 * prefetch_instruction_cost / 100.0);
  return slots / hardware.core->width
         + mispredicts_each (loop) * hardware.machine->latencies.mispredict;
}

/* What an average iteration asks of memory.  */
struct demand
{
  double stall;       /* Its cycles, if it waited for each miss in full.  */
  double near_stall;  /* The part for misses that stop in the last cache.  */
  double far_misses;  /* Those that go beyond the caches.  */
  double far_latency; /* Of each of them.  */
};

static double
iterations_of (const struct annot_proposal *proposal)
{
  return proposal->loop.iterations     ? proposal->loop.iterations
         : proposal->access.executions ? proposal->access.executions
                                       : proposal->access.misses;
}

static struct demand
demand_of (const struct annot_latencies *latencies,
           const struct annot_proposal *proposal)
{
  const struct annot_access_figures *access = &proposal->access;
  double iterations = iterations_of (proposal);
  double latency = latencies->memory + latencies->page_walk;

  /* A miss that needs a page walk counts as one of every cache.  Its table is
     more than a fair share of the last, and the walk has its own misses.  */
  double far = least (most (access->memory_misses, access->page_walks),
                      access->misses);
  double near = access->misses - far;
  double near_stall = near * (1 - GROWTH_SHARE) * latencies->llcache;
  double stall = (far + near * GROWTH_SHARE) * latency + near_stall;
  return (struct demand){ stall / iterations, near_stall / iterations,
                          far / iterations, latency };
}

/* How long an iteration of LOOP waits, if so many can stall TOGETHER.  Where
   few of them miss, a miss may have no other beside it.  Then only the work of
   those iterations hides it.  */
static double
waiting_cycles (const struct annot_core *core,
                const struct annot_loop_figures *loop, struct demand each,
                double together)
{
  together = least (together, core->misses);
  double work = together * instructions_each (loop) / USED_WIDTH / core->width;
  double sparse = each.far_misses * (each.far_latency - work)
                  / (1 + (together - 1) * each.far_misses);
  return most (each.stall / together, sparse);
}

struct annot_forecast
annot_forecast_of (struct annot_hardware hardware,
                   const struct annot_proposal *proposal)
{
  const struct annot_latencies *latencies = &hardware.machine->latencies;
  const struct annot_loop_figures *loop = &proposal->loop;
  struct demand each = demand_of (latencies, proposal);
  double unaided = overlap (hardware.core, proposal);
  double waiting = waiting_cycles (hardware.core, loop, each, unaided);
  double own = busy_cycles (hardware, loop, 0), without = own + waiting;

  /* A loop that asks for all the misses that the core can take does its work
     while the short ones pass.  */
  if (unaided >= hardware.core->misses)
    without -= least (own, each.near_stall / hardware.core->misses);

  double busy = busy_cycles (hardware, loop, proposal->added);
  if (proposal->is_scout)
    {
      /* Its own trips are too short to hide a miss.  */
      const struct annot_loop_figures no_work = { 0 };
      busy += proposal->added_mispredicts / iterations_of (proposal)
                  * latencies->mispredict
              + waiting_cycles (hardware.core, &no_work, each, loop->trips);
      return (struct annot_forecast){ without, busy, unaided };
    }
  double distance = annot_prefetch_distance (hardware, proposal);
  double with = most (
      busy, each.stall / least (unaided + distance, hardware.core->misses));
  double uncovered = least (distance / most (proposal->run, 1), 1);
  with += uncovered * (busy + waiting - with);
  return (struct annot_forecast){ without, with, unaided };
}

bool
annot_prefetch_pays (struct annot_hardware hardware,
                     const struct annot_proposal *proposal)
{
  struct annot_forecast cycles = annot_forecast_of (hardware, proposal);
  return cycles.with < cycles.without;
}

bool
annot_may_have_scout (const struct annot_loop_figures *loop)
{
  return loop->trips >= prefetch_min_distance && loop->trips < ANNOT_LONG_TRIPS
         && loop->statements <= prefetch_max_copied_statements;
}

/* The size of the cache whose misses are the ones that count.  */
static double
second_cache_bytes (struct annot_hardware hardware)
{
  const struct annot_cache_geometry *caches = hardware.machine->caches;
  return most (caches[ANNOT_L2].size_bytes, caches[ANNOT_DCACHE].size_bytes);
}

double
annot_spread_bytes (struct annot_hardware hardware,
                    const struct annot_access_figures *access)
{
  if (access->misses >= access->executions)
    return HUGE_VAL;
  return second_cache_bytes (hardware) * access->executions
         / (access->executions - access->misses);
}

/* Data like that of the training never counts as cached.  */
uint64_t
annot_cached_bytes (struct annot_hardware hardware,
                    const struct annot_proposal *proposal)
{
  struct annot_proposal in_last_cache = *proposal;
  in_last_cache.access.memory_misses = in_last_cache.access.page_walks = 0;
  double last_bytes = hardware.machine->caches[ANNOT_LLCACHE].size_bytes;
  double bytes = second_cache_bytes (hardware);
  if (!annot_prefetch_pays (hardware, &in_last_cache))
    bytes = most (bytes, last_bytes / LAST_CACHE_SHARES);
  return least (bytes, annot_spread_bytes (hardware, &proposal->access) / 2);
}

unsigned
annot_distance_limit (struct annot_hardware hardware, double lines)
{
  double limit
      = most (hardware.core->misses, MIN_LINES_AHEAD) / most (lines, 1);
  return least (most (limit, MIN_DISTANCE_LIMIT), prefetch_max_distance);
}

/* The latency is that of memory even where the last cache served the training
   run, since real inputs tend to be larger.  */
unsigned
annot_prefetch_distance (struct annot_hardware hardware,
                         const struct annot_proposal *proposal)
{
  double room = proposal->run / prefetch_trips_per_distance;
  if (room < prefetch_min_distance)
    return 0;

  const struct annot_latencies *latencies = &hardware.machine->latencies;
  double lead_cycles = (double)prefetch_lead_latencies
                       * (latencies->memory + latencies->page_walk);
  double cycles = busy_cycles (hardware, &proposal->loop, proposal->added);
  double distance
      = most (lead_cycles / most (cycles, 1), prefetch_min_distance);
  return least (least (distance, room), annot_distance_limit (hardware, 1));
}

unsigned
annot_staged_distance (unsigned distance, unsigned limit, unsigned followers,
                       unsigned most_followers)
{
  unsigned stage = least (distance, (double)limit / (most_followers + 1));
  return (stage ? stage : 1) * (followers + 1);
}

double
annot_executions_between_calls (uint64_t executions,
                                const struct annot_loop_figures *loop,
                                bool has_calls, uint64_t calls)
{
  uint64_t iterations = loop->iterations ? loop->iterations : executions;
  if (executions != 0 && loop->trips != 0)
    return executions / (iterations / loop->trips + calls);
  return has_calls ? 0 : loop->trips != 0 ? loop->trips : HUGE_VAL;
}

/* If the number of trips varies, so that the end is mispredicted, the average
   would leave many entries short.  */
unsigned
annot_inner_trips (const struct annot_loop_figures *inner, unsigned each_line)
{
  double trips = inner->trips != 0 ? inner->trips : GUESSED_INNER_TRIPS;
  trips *= 1 + least (mispredicts_each (inner) * trips, 1) * MAX_EXTRA_TRIPS;
  if (inner->most_trips != 0)
    trips = least (trips, inner->most_trips);
  return least (most (trips, 1) + 0.5,
                most (prefetch_max_inner_trips, each_line * MAX_STREAM_LINES));
}

/* Each trip is taken to be the last with the same chance.  */
struct annot_access_figures
annot_share_of_trip (const struct annot_access_figures *access,
                     const struct annot_loop_figures *inner, unsigned trip)
{
  double share = 1 / most (inner->trips, 1), going_on = 1 - share;
  while (trip--)
    share *= going_on;
  struct annot_access_figures part = *access;
  uint64_t *counts[] = { &part.executions, &part.d1_misses, &part.misses,
                         &part.memory_misses, &part.page_walks };
  for (unsigned i = 0; i < sizeof counts / sizeof *counts; i++)
    *counts[i] = least (share * *counts[i], INT64_MAX);
  return part;
}

bool
annot_is_common_link (const struct annot_proposal *proposal)
{
  return proposal->loop.iterations != 0
         && has_share (proposal->access.misses, proposal->loop.iterations,
                       MIN_LINK_PERCENT);
}

bool
annot_relay_pays (const struct annot_callee_figures *callee)
{
  return callee->entries != 0 && callee->misses >= prefetch_min_misses
         && has_share (callee->misses, callee->entries,
                       prefetch_min_call_miss_percent)
         && callee->instructions / callee->entries
                <= prefetch_max_call_instructions;
}

struct annot_access_figures
annot_share_of_calls (const struct annot_callee_figures *callee, uint64_t calls)
{
  double share = least (1, (double)calls / callee->entries);
  struct annot_access_figures access = { .executions = calls };
  access.d1_misses = access.misses = least (share * callee->misses, INT64_MAX);
  access.memory_misses = least (share * callee->memory_misses, INT64_MAX);
  return access;
}

bool
annot_search_is_random (const struct annot_access_figures *access,
                        uint64_t mispredicts)
{
  return has_share (mispredicts, access->executions,
                    prefetch_min_mispredict_percent);
}

unsigned
annot_descent_steps (uint64_t element_bytes)
{
  /* A step compares two elements, and so N steps on there are 2 << N.  */
  unsigned steps = 1;
  while (element_bytes != 0
         && element_bytes <= (uint64_t)ANNOT_PREFETCH_LINE_BYTES >> (steps + 2))
    steps++;
  return steps;
}
