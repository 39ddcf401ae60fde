/* SPDX-License-Identifier: MIT */
/* Making a batch, and taking it through the stages.  */

#include "simulating/batch.h"

#include "simulating/timeline.h"

bool
annot_find_events (struct annot_batch *batch, struct annot_area *area,
                   struct annot_cursors from, struct annot_cursors to)
{
  struct annot_cursors start = annot_empty_buffers (annot_buffer_at (from));
  bool has_control = to.control >= from.control
                     && to.control - start.control < 2 * ANNOT_CONTROL_FULL;
  bool has_data
      = to.data >= from.data && to.data - start.data < 2 * ANNOT_DATA_FULL;

  batch->control = area->control + annot_control_index (start.control);
  batch->targets = area->targets + annot_control_index (start.control);
  batch->first = annot_position_at (from.control);
  batch->end = has_control ? annot_position_at (to.control) : batch->first;
  batch->data = area->data + annot_data_index (from.data);
  batch->data_events
      = has_data ? (to.data - from.data) / ANNOT_DATA_EVENT_BYTES : 0;
  bool has_frames
      = to.frame >= from.frame && to.frame - start.frame < ANNOT_FRAME_EVENTS;
  batch->frames = area->frames + annot_frame_index (from.frame);
  batch->frame_events = has_frames ? to.frame - from.frame : 0;
  return has_control && has_data && has_frames;
}

void
annot_take_time (struct annot_batch *batch)
{
  batch->time
      = atomic_fetch_add (&batch->last_level->time, batch->end - batch->first);
}

void
annot_split_frames (struct annot_batch *rest, struct annot_batch *piece)
{
  size_t low = 0;
  for (size_t high = rest->frame_events; low < high;)
    {
      size_t middle = (low + high) / 2;
      if (annot_position_at (rest->frames[middle].cursor_and_flag)
          < rest->first)
        low = middle + 1;
      else
        high = middle;
    }
  piece->frame_events = low;
  rest->frames += low;
  rest->frame_events -= low;
}

bool
annot_split_batch (struct annot_batch *rest, struct annot_batch *piece)
{
  *piece = *rest;
  uint64_t events = annot_period_at (rest->time).end - rest->time;
  if (events > rest->end - rest->first)
    return true;

  rest->first = piece->end = piece->first + events;
  rest->time += events;
  while (rest->data_events && annot_position_of (*rest->data) < rest->first)
    rest->data++, rest->data_events--;
  piece->data_events -= rest->data_events;
  annot_split_frames (rest, piece);
  return false;
}

bool
annot_simulate_stage (struct annot_batch *piece, enum annot_batch_stage stage)
{
  switch (stage)
    {
    case ANNOT_CONTROL_STAGE:
      return annot_counts_reserve_runs (piece->counts, piece->code)
             && annot_fetch_runs (piece) && annot_predict_runs (piece);
    case ANNOT_D1_STAGE:
      annot_sift (piece);
      return true;
    default:
      return annot_simulate_outer (piece);
    }
}

bool
annot_simulate (const struct annot_batch *batch)
{
  struct annot_batch rest = *batch, piece;
  rest.misses = &batch->core->control_misses;
  annot_take_time (&rest);
  bool ok = true;
  for (bool is_last = false; !is_last;)
    {
      is_last = annot_split_batch (&rest, &piece);
      for (enum annot_batch_stage stage = 0; stage < ANNOT_N_STAGES; stage++)
        ok &= annot_simulate_stage (&piece, stage);
    }
  return ok;
}
