/* SPDX-License-Identifier: MIT */
/* Setting up a thread's area.  */

#include "recording/area.h"

#include "base/pages.h"
#include "cpu.h"

struct annot_cursors
annot_whole_events (const struct annot_area *area, struct annot_cursors at)
{
  while (at.frame % ANNOT_FRAME_EVENTS
         && area->frames[annot_frame_index (at.frame) - 1].cursor_and_flag
                >= at.control)
    at.frame--;
  return at;
}

void
annot_area_start (struct annot_area *area)
{
  area->self = area;
  area->drain = annot_full_entry;
  area->turn = annot_turn_entry;
  area->hook = annot_hook_entry;
  area->command = annot_command_entry;
  area->cursors = annot_empty_buffers (0);
}

void
annot_area_set_filter (struct annot_area *area, uint32_t sets)
{
  for (size_t i = 0; i < ANNOT_FILTER_ENTRIES; i++)
    {
      area->filter[i] = ANNOT_NO_FILTER_LINE;
      area->newest[i] = i;
    }
  area->filter_off = sets ? 0 : ANNOT_NO_FILTER_LINE;
  area->set_mask = (sets - 1) % ANNOT_FILTER_ENTRIES;
}

void
annot_area_discard_buffers (struct annot_area *area, unsigned n)
{
  struct annot_cursors at = annot_empty_buffers (n);
  size_t event = annot_control_index (at.control);
  annot_discard (&area->control[event], 2 * ANNOT_CONTROL_FULL);
  annot_discard (&area->targets[event], 4 * ANNOT_CONTROL_FULL);
  annot_discard (&area->data[annot_data_index (at.data)], 2 * ANNOT_DATA_FULL);
  annot_discard (&area->frames[annot_frame_index (at.frame)],
                 ANNOT_FRAME_EVENTS * sizeof *area->frames);
}

/* Where an indirect branch leaves its target, for the control CURSOR.  */
static size_t
target_offset (size_t cursor)
{
  return ANNOT_AT_TARGETS - 2 * ANNOT_AT_CONTROL + 2 * cursor;
}

struct annot_area *
annot_new_dummy_area (void)
{
  /* Threads that race may take a cursor some way past a full buffer.  */
  const size_t control_end = 2 * (size_t)ANNOT_CONTROL_FULL;
  const size_t data_end = ANNOT_DATA_FULL + ANNOT_DATA_FULL / 4;
  struct annot_area *area = annot_map_with_hole (
      data_end, (size_t)ANNOT_DUMMY_FRAME * ANNOT_FRAME_EVENT_BYTES,
      target_offset (control_end));
  if (!area)
    return NULL;

  area->cursors = (struct annot_cursors){ ANNOT_DUMMY_CONTROL, ANNOT_DUMMY_DATA,
                                          ANNOT_DUMMY_FRAME };
  area->drain = area->turn = annot_dummy_drain_entry;
  area->hook = annot_dummy_hook_entry;
  area->command = annot_command_entry;
  /* A sampling build stays in its copy without probes.  */
  area->light_ticks = INT64_MAX;
  return area;
}
