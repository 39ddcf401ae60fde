/* SPDX-License-Identifier: MIT */
/* Turning data events into the requests that missed D1.

   With the filter on, sift.c has tried D1 already, and an event's flags say
   which of its lines missed.  Otherwise D1 is tried here.  */

#include "simulating/batch.h"

/* Add the requests for EVENT, which a group of neighbouring accesses uses.  If
   D1 WAS_TRIED, only the first access to each missing line is added.  Leave
   room for RESERVE more.  */
static bool
add_group (annot_requests *requests, const struct annot_access *accesses,
           struct annot_data_event event, bool was_tried, size_t reserve)
{
  unsigned lines = annot_lines_of (event);
  uint64_t first_line = event.address >> ANNOT_FILTER_LINE_SHIFT;
  for (uint32_t id = event.access; lines; id++)
    {
      struct annot_request request
          = { event.address + accesses[id].displacement, id,
              annot_position_of (event), accesses[id].bytes, false };
      bool in_first = request.address >> ANNOT_FILTER_LINE_SHIFT == first_line;
      bool in_second
          = (request.address + request.bytes - 1) >> ANNOT_FILTER_LINE_SHIFT
            != first_line;
      unsigned touched
          = in_first * ANNOT_FIRST_LINE | in_second * ANNOT_SECOND_LINE;
      if (lines & touched)
        {
          if (!ANNOT_RESERVE (*requests, requests->count + 1 + reserve))
            return false;
          requests->at[requests->count++] = request;
        }
      if (!accesses[id].is_followed)
        break;
      if (was_tried)
        lines &= ~touched;
    }
  return true;
}

static bool
make_requests (const struct annot_batch *batch, annot_requests *requests,
               bool was_tried)
{
  size_t end = batch->data_events;
  if (!ANNOT_RESERVE (*requests, end))
    return false;

  const struct annot_access *accesses = batch->code->accesses.at;
  uint64_t *events = batch->counts->of[ANNOT_COUNT_EVENTS].at;
  struct annot_request *out = requests->at;
  for (size_t i = 0; i < end; i++)
    {
      struct annot_data_event event = batch->data[i];
      struct annot_access access = accesses[event.access];
      events[event.access]++;
      if (__builtin_expect (!access.is_followed, 1))
        {
          *out = (struct annot_request){ event.address, event.access,
                                         annot_position_of (event),
                                         access.bytes, false };
          out += annot_lines_of (event) != 0;
          continue;
        }
      requests->count = out - requests->at;
      if (!add_group (requests, accesses, event, was_tried, end - i))
        return false;
      out = requests->at + requests->count;
    }
  requests->count = out - requests->at;
  return true;
}

bool
annot_simulate_data (const struct annot_batch *batch)
{
  const struct annot_machine *machine = &batch->options->machine;
  annot_requests *requests = &batch->core->data;
  bool was_tried = batch->is_sifted;
  if (!make_requests (batch, requests, was_tried))
    return false;
  if (machine->classifies_misses || machine->draws_miss_curve)
    return annot_classify_misses (batch);
  if (!was_tried)
    requests->count = annot_cache_pass (&batch->core->dcache, requests->at,
                                        requests->count, requests->at);
  return true;
}
