/* SPDX-License-Identifier: MIT */
/* The data stream: from events to requests, and those through D1.  */

#include "simulate/batch.h"

/* Add to REQUESTS the accesses that follow the one with id LEADER and share its
   event at ADDRESS.  With SKIP_REPEATS, leave out those that stay in the line
   just touched.  Leaves room for RESERVE more.  */
static __attribute__ ((noinline)) bool
add_followers (annot_requests *requests, const struct annot_access *accesses,
               uint64_t address, unsigned line_shift, bool skip_repeats,
               size_t reserve)
{
  struct annot_request last = requests->at[requests->count - 1];
  for (uint32_t id = last.id; accesses[id++].is_followed;)
    {
      struct annot_request next = { address + accesses[id].displacement, id,
                                    last.time, accesses[id].bytes };
      uint64_t line = (last.address + last.bytes - 1) >> line_shift;
      if (skip_repeats && next.address >> line_shift == line
          && (next.address + next.bytes - 1) >> line_shift == line)
        continue;
      if (!ANNOT_RESERVE (*requests, requests->count + 1 + reserve))
        return false;
      requests->at[requests->count++] = last = next;
    }
  return true;
}

static bool
make_requests (const struct annot_batch *batch, annot_requests *requests)
{
  size_t first = annot_data_index (batch->from.data),
         end = annot_data_index (batch->to.data);
  if (!ANNOT_RESERVE (*requests, first < end ? end - first : 0))
    return false;

  const struct annot_access *accesses = batch->code->accesses.at;
  uint64_t *events = batch->counts->of[ANNOT_COUNT_EVENTS].at;
  unsigned line_shift = batch->core->dcache.line_shift;
  bool filters = annot_can_filter (batch->options);
  /* A group that crosses no line is like its first access alone.  */
  uint64_t crossing = filters ? UINT64_MAX << line_shift : UINT64_MAX;
  uint64_t always = !filters;

  struct annot_request *out = requests->at;
  for (size_t i = first; i < end; i++)
    {
      struct annot_data_event event = batch->area->data[i];
      struct annot_access access = accesses[event.access];
      events[event.access]++;
      *out++ = (struct annot_request){
        event.address + access.displacement, event.access,
        annot_control_index (event.control_cursor), access.bytes
      };
      if (__builtin_expect (
              ((event.address ^ (event.address + access.span_bytes - 1))
               | always)
                  & crossing,
              0))
        {
          requests->count = out - requests->at;
          if (!add_followers (requests, accesses, event.address, line_shift,
                              filters, end - i))
            return false;
          out = requests->at + requests->count;
        }
    }
  requests->count = out - requests->at;
  return true;
}

bool
annot_simulate_data (const struct annot_batch *batch)
{
  const struct annot_machine *machine = &batch->options->machine;
  annot_requests *requests = &batch->core->data;
  if (!make_requests (batch, requests))
    return false;
  if (machine->classifies_misses || machine->draws_miss_curve)
    return annot_classify_misses (batch);
  requests->count = annot_cache_pass (&batch->core->dcache, requests->at,
                                      requests->count, requests->at);
  return true;
}
