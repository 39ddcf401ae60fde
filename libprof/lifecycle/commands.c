/* SPDX-License-Identifier: MIT */
/* Carrying out what a program asks for through <annot.h>, or a user through
   "gen_annotate control".  */

#include "lifecycle/life.h"
#include "process/thread.h"
#include "saving/save.h"
#include "saving/tally.h"

/* The functions here need the process's lock held for writing.  */

static void
reset (void)
{
  struct annot_counts *counts = annot_gather_counts ();
  if (counts)
    annot_counts_clear (counts);
  for (struct annot_thread *t = annot_process.threads; t; t = t->next)
    annot_zero_contexts (&t->call_stack.tree);
  annot_release_contexts ();
  memset (annot_process.saved_totals, 0, sizeof annot_process.saved_totals);
}

/* Add to TOTALS the counts that have not been saved.  */
static bool
add_unsaved (uint64_t *totals)
{
  struct annot_tally tally = { .machine = &annot_process.options.machine,
                               .counts = annot_gather_counts () };
  bool ok = tally.counts;
  for (const struct annot_module *m = annot_process.modules; m; m = m->next)
    for (size_t i = 0; ok && i < m->n_functions; i++)
      if (annot_function_ran (&m->functions[i], tally.counts)
          && (ok = annot_tally_function (&tally, &m->functions[i])))
        annot_tally_add_up (&tally, totals);
  annot_tally_release (&tally);
  return ok;
}

static bool
read_events (struct annot_events *events)
{
  uint64_t totals[ANNOT_N_KEYS];
  memcpy (totals, annot_process.saved_totals, sizeof totals);
  if (!add_unsaved (totals))
    return false;
  *events = (struct annot_events){
    .instructions = totals[ANNOT_KEY_INSTRUCTIONS],
    .reads = totals[ANNOT_KEY_READS],
    .writes = totals[ANNOT_KEY_WRITES],
    .prefetches = totals[ANNOT_KEY_PREFETCHES],
    .i1_misses = totals[ANNOT_KEY_I1_MISSES],
    .d1_misses = totals[ANNOT_KEY_D1_MISSES],
    .l2_misses = totals[ANNOT_KEY_L2_MISSES],
    .ll_misses = totals[ANNOT_KEY_LL_MISSES],
    .branches = totals[ANNOT_KEY_BRANCHES],
    .mispredicts = totals[ANNOT_KEY_MISPREDICTS],
    .indirect_branches = totals[ANNOT_KEY_INDIRECT_BRANCHES],
    .indirect_mispredicts = totals[ANNOT_KEY_INDIRECT_MISPREDICTS],
    .predicates = totals[ANNOT_KEY_PREDICATES],
    .squashes = totals[ANNOT_KEY_SQUASHES],
    .stall_cycles = totals[ANNOT_KEY_STALL_CYCLES],
  };
  return true;
}

static bool
obey (enum __annot_command command, struct annot_events *events)
{
  if (command == __ANNOT_READ)
    return read_events (events);
  annot_simulate_all ();
  if (command == __ANNOT_RESET)
    reset ();
  if (command == __ANNOT_RESET || command == __ANNOT_DUMP)
    {
      annot_restart_windows (false);
      return true;
    }
  if (command == __ANNOT_START && !annot_process.is_counting)
    annot_restart_windows (true);
  annot_process.is_counting = command == __ANNOT_START;
  return true;
}

/* annot_command_entry calls this too.  */
int
annot_obey (enum __annot_command command, struct annot_events *events)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return false;
  annot_lock_process ();
  bool ok = annot_process.phase == ANNOT_PROFILING && obey (command, events);
  annot_unlock_process ();
  annot_leave (&visit);

  if (command == __ANNOT_DUMP)
    annot_save ();
  return ok;
}
