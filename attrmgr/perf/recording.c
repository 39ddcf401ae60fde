/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "perf/recording.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "format/sampled.h"
#include "inlining/script.h"

/* A stack shows where time goes, and not how often a call is made.  But a
   sample this near a function's entry has caught a call in the act.  */
#define ENTRY_BYTES 32

/* Where no symbol says that two addresses are in one function, code is taken to
   run straight for at most this far.  */
#define MAX_STRETCH_BYTES 4096

/* The names of up to ANNOT_PATH_LENGTH steps, found newest first.  */
struct path
{
  char *name; /* On the heap, oldest first; null while there are none.  */
  size_t length;
};

struct annot_recording *
annot_recording_new (struct annot_arena *arena)
{
  struct annot_recording *recording
      = ANNOT_NEW (arena, struct annot_recording, 1);
  *recording = (struct annot_recording){ .arena = arena,
                                         .places.names.arena = arena,
                                         .tasks.names.arena = arena,
                                         .stacks.places = &recording->places,
                                         .n_counters = ANNOT_IN_FIRST_EVENT,
                                         .paths.arena = arena,
                                         .miss_paths.arena = arena,
                                         .call_paths.arena = arena,
                                         .calls_seen.arena = arena };
  return recording;
}

uint32_t
annot_op_of (const struct annot_point *point)
{
  if (!point->body || !point->position.line)
    return ANNOT_OP_OTHER;
  return annot_position_op ((int64_t)point->position.line
                                - (int64_t)point->body->start.line,
                            (uint32_t)point->position.column);
}

enum annot_key
annot_key_of_hit (const struct annot_recording *recording,
                  const struct annot_hit *hit)
{
  /* Branch records count mispredictions too, on another scale.  */
  enum annot_key key = hit->event->meaning.key;
  if (key == ANNOT_KEY_MISPREDICTS && recording->has_branches)
    return ANNOT_KEY_OTHER;
  return key == ANNOT_KEY_OTHER && hit->missed_d1 ? ANNOT_KEY_D1_MISSES : key;
}

static struct annot_recorded_event *
event_named (struct annot_recording *recording, const char *name)
{
  struct annot_recorded_event **link = &recording->events;
  while (*link && strcmp ((*link)->name, name) != 0)
    link = &(*link)->next;
  if (!*link)
    {
      *link = ANNOT_NEW (recording->arena, struct annot_recorded_event, 1);
      **link = (struct annot_recorded_event){
        .name = annot_arena_copy (recording->arena, name),
        .meaning = annot_event_meaning (name)
      };
    }
  return *link;
}

static struct annot_code_place *
observe (struct annot_places *places, const struct annot_location *location)
{
  struct annot_code_place *place = annot_place_of (places, location);
  place->is_observed = true;
  return place;
}

/* Put STEP, which is used up, before the rest of PATH if that has room.  */
static void
prepend (struct path *path, char *step)
{
  if (path->length++ < ANNOT_PATH_LENGTH)
    path->name = reconcat (path->name, step, path->name ? ">" : NULL,
                           path->name, NULL);
  free (step);
}

static void
count_path (struct annot_sums *sums, struct path path)
{
  if (path.name)
    annot_sums_add (sums, path.name, 1);
  free (path.name);
}

static char *
step_name (struct annot_places *places, const struct annot_code_place *place)
{
  const char *function = annot_place_function (places, place);
  if (place->point.body)
    return xasprintf ("%s:%" PRIu64, function, place->point.position.line);
  return place->has_offset
             ? xasprintf ("%s+0x%" PRIx64, function, place->offset)
             : xstrdup (function);
}

/* The function whose code holds PLACE.  */
static const char *
outermost_function (const struct annot_code_place *place)
{
  const struct annot_body *body = annot_outermost_body (place);
  return body ? body->name : place->symbol;
}

static struct annot_call_target *
target_of (struct annot_code_place *call, const char *function,
           struct annot_arena *arena)
{
  struct annot_call_target **link = &call->targets;
  while (*link && strcmp ((*link)->function, function) != 0)
    link = &(*link)->next;
  if (!*link)
    {
      *link = ANNOT_NEW (arena, struct annot_call_target, 1);
      **link = (struct annot_call_target){ .function = function };
    }
  return *link;
}

/* Put the call at FROM of the function around TO in PATH, if it is one that
   could be inlined.  IS_SEEN if it was being made, not merely in progress.  */
static void
add_call (struct annot_recording *recording, struct path *path,
          const struct annot_code_place *from,
          const struct annot_code_place *to, bool is_seen)
{
  if (!from->point.body || !to->point.body || from->module != to->module)
    return;

  /* A function that ends by jumping to another leaves no frame.  */
  const char *callee = annot_callee_at (from->module->debug, from->address);
  if (!callee)
    callee = outermost_function (to);

  /* The call of a part that was split off stands for that of the whole.  */
  struct annot_point point = from->point;
  if (to->symbol && strstr (to->symbol, ".part.")
      && strcmp (point.body->name, callee) == 0
      && point.position.line == point.body->start.line)
    point = point.body->call;
  uint32_t op = annot_op_of (&point);
  if (op == ANNOT_OP_OTHER)
    return;

  char *name = annot_call_name (point.body->name, callee, op);
  if (is_seen)
    annot_sums_add (&recording->calls_seen, name, 1);
  prepend (path, name);
}

/* Only the innermost calls of a stack are for feedback.  */
static void
add_stack (struct annot_recording *recording, const struct annot_sample *sample,
           struct annot_code_place *inner)
{
  struct path calls = { 0 };
  for (size_t i = 1; i < sample->n_frames && i <= ANNOT_PATH_LENGTH
                     && outermost_function (inner);
       i++)
    {
      struct annot_code_place *outer
          = annot_place_of_call (&recording->places, sample, i);
      outer->is_observed = true;
      if (outer->point.body)
        target_of (outer, outermost_function (inner), recording->arena)
            ->samples++;
      add_call (recording, &calls, outer, inner,
                i == 1 && inner->offset < ENTRY_BYTES);
      inner = outer;
    }
  count_path (&recording->call_paths, calls);
}

static bool
share_symbol (const struct annot_code_place *a,
              const struct annot_code_place *b)
{
  return a->module == b->module && a->symbol == b->symbol
         && a->is_placed == b->is_placed && a->has_offset == b->has_offset;
}

/* Count the straight code from START, which may be null, to the branch END.  */
static void
add_stretch (struct annot_code_place *start, struct annot_code_place *end)
{
  /* An interrupt may have come between them.  */
  if (!start || !share_symbol (start, end) || start->address > end->address
      || (!end->symbol && end->address - start->address > MAX_STRETCH_BYTES))
    start = end;
  start->stretches_started++;
  end->stretches_ended++;
}

static void
add_branches (struct annot_recording *recording,
              const struct annot_sample *sample)
{
  struct annot_places *places = &recording->places;
  struct path calls = { 0 };
  struct annot_code_place *next_source = NULL;
  for (size_t i = 0; i < sample->n_branches; i++)
    {
      const struct annot_branch *branch = &sample->branches[i];
      struct annot_code_place *from = observe (places, &branch->from);
      struct annot_code_place *to = observe (places, &branch->to);
      if (next_source)
        add_stretch (to, next_source);
      next_source = from;
      from->mispredicts += branch->is_mispredicted;

      if (share_symbol (from, to)
          || (to->symbol && strstr (to->symbol, ".cold")))
        from->is_branch = true;
      else if (to->has_offset && to->offset == 0)
        {
          target_of (from, outermost_function (to), recording->arena)->calls++;
          add_call (recording, &calls, from, to, true);
        }
    }
  if (next_source)
    add_stretch (NULL, next_source);
  count_path (&recording->call_paths, calls);
  recording->has_branches |= sample->n_branches > 0;
}

static void
add_path (struct annot_recording *recording, struct annot_sums *paths,
          const struct annot_sample *sample)
{
  struct annot_places *places = &recording->places;
  struct path path = { 0 };
  if (sample->n_branches >= ANNOT_PATH_LENGTH)
    for (size_t i = 0; i < ANNOT_PATH_LENGTH; i++)
      prepend (&path,
               step_name (places, observe (places, &sample->branches[i].from)));
  count_path (paths, path);
}

static size_t
counter_for (struct annot_recording *recording, enum annot_key key)
{
  size_t counter = ANNOT_IN_FIRST_EVENT;
  while (counter < recording->n_counters
         && recording->counters[counter].key != key)
    counter++;
  if (counter == recording->n_counters)
    {
      assert (counter < ANNOT_CONTEXT_COUNTERS);
      recording->counters[recording->n_counters++].key = key;
    }
  return counter;
}

static void
add_context (struct annot_recording *recording,
             const struct annot_sample *sample, const struct annot_hit *hit,
             uint32_t thread)
{
  enum annot_key key = annot_key_of_hit (recording, hit);
  if (key == ANNOT_KEY_OTHER && !annot_is_counted (recording, hit))
    return;
  uint64_t *counts
      = annot_enter_stack (&recording->stacks, sample, hit->place, thread);
  size_t counter = hit->event->meaning.is_time ? ANNOT_IN_TIME_SAMPLES
                                               : ANNOT_IN_OTHER_SAMPLES;
  counts[counter]++;
  recording->counters[counter].has_stacks |= sample->has_stack;
  if (key == ANNOT_KEY_OTHER)
    return;
  counter = counter_for (recording, key);
  counts[counter] += hit->period;
  recording->counters[counter].has_stacks |= sample->has_stack;
}

void
annot_recording_add (struct annot_recording *recording,
                     const struct annot_sample *sample)
{
  if (recording->ignored_event
      && strcmp (sample->event, recording->ignored_event) == 0)
    return;

  uint32_t thread = annot_label_sample (&recording->tasks, sample);
  if (!thread)
    {
      recording->n_left_out++;
      return;
    }

  annot_study_stack (&recording->places, sample);
  static const struct annot_location unknown;
  const struct annot_location *location = sample->n_frames ? &sample->frames[0]
                                          : sample->n_branches
                                              ? &sample->branches[0].to
                                              : &unknown;
  struct annot_recorded_event *event = event_named (recording, sample->event);
  struct annot_hit hit
      = { .place = observe (&recording->places, location),
          .event = event,
          .when
          = sample->seconds >= 0 ? sample->seconds : (double)recording->n_hits,
          .period = sample->period,
          .missed_d1 = sample->missed_d1 };
  ANNOT_APPEND (recording->arena, recording->hits, recording->n_hits, hit);
  event->samples++;
  recording->has_time |= event->meaning.is_time;
  add_context (recording, sample, &hit, thread);

  /* What leads to a miss is no fair sample of what runs.  */
  enum annot_key key = annot_key_of_hit (recording, &hit);
  bool is_miss = key == ANNOT_KEY_D1_MISSES || key == ANNOT_KEY_LL_MISSES;
  add_path (recording, is_miss ? &recording->miss_paths : &recording->paths,
            sample);
  if (is_miss)
    return;

  /* Branch records count calls, which a stack can only hint at.  */
  if (sample->n_branches)
    add_branches (recording, sample);
  else
    add_stack (recording, sample, hit.place);
}
