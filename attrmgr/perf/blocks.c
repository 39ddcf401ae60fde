/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the places of a recording to the blocks of format/sampled.h.  */
#include "perf/recording.h"

#include "base/sort.h"
#include "format/header.h"
#include "format/sampled.h"
#include "format/stack.h"
#include "matching/source-digest.h"

struct target_op
{
  struct annot_block *block;
  uint32_t op;
};

static struct target_op op_at (struct annot_profile *profile,
                               const struct annot_point *point);

static struct annot_block *
make_block (struct annot_profile *profile, const struct annot_body *body)
{
  struct annot_frame *frames = NULL;
  struct annot_stack stack = { .function = body->name };
  const struct annot_body *host = body;
  for (; host->call.body; host = host->call.body)
    {
      struct annot_frame frame
          = { host->call.body->name, annot_op_of (&host->call) };
      ANNOT_APPEND (profile->arena, frames, stack.depth, frame);
    }
  if (host->region.function)
    ANNOT_APPEND (profile->arena, frames, stack.depth, host->region);
  stack.frames = frames;

  /* Reports look in the caller's block for the position of the call.  */
  if (body->call.body)
    op_at (profile, &body->call);

  const struct annot_position *start = &body->start;
  struct annot_block *block
      = annot_profile_block (profile, annot_stack_name (&stack, profile->arena),
                             start->source ? start->source : "",
                             annot_sampled_fingerprint ((uint32_t)start->line));
  if (start->file)
    annot_attrs_add_text (&block->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_FILE,
                          start->file);
  annot_attrs_add_number (&block->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_LINE,
                          start->line);
  return block;
}

/* The op for POINT, which is given its position.  */
static struct target_op
op_at (struct annot_profile *profile, const struct annot_point *point)
{
  struct annot_body *body = point->body;
  if (!body->block)
    body->block = make_block (profile, body);
  struct annot_attrs *attrs = &body->block->attrs;
  uint32_t op = annot_op_of (point);
  if (op == ANNOT_OP_OTHER)
    return (struct target_op){ body->block, op };

  const struct annot_position *at = &point->position;
  annot_attrs_add_number (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_LINE, at->line);
  annot_attrs_add_number (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_COLUMN,
                          at->column);
  if (at->source && at->source != body->start.source)
    {
      annot_attrs_add_text (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_SOURCE,
                            at->source);
      annot_attrs_add_text (attrs, ANNOT_LEVEL_OP, op, ANNOT_KEY_FILE,
                            at->file);
    }
  return (struct target_op){ body->block, op };
}

/* With no debug information, a module takes the place of a source file.  */
static struct annot_block *
block_without_lines (struct annot_profile *profile, const char *function,
                     const char *module)
{
  return annot_profile_block (profile, function, *module ? module : "[unknown]",
                              annot_sampled_fingerprint (0));
}

/* If PLACE is the system's, say so in its block and those of its callers.  */
static void
judge_owner (struct annot_recording *recording,
             const struct annot_code_place *place)
{
  if (place->point.body->is_judged)
    return;
  bool is_of_system = annot_is_of_system (
      place->module, annot_outermost_body (place)->start.source);
  for (struct annot_body *body = place->point.body; body && !body->is_judged;
       body = body->call.body)
    {
      body->is_judged = true;
      if (is_of_system)
        annot_attrs_add_text (
            &body->block->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_SYSTEM_LIBRARY,
            annot_file_name (place->module->name, &recording->places.names));
    }
}

static struct target_op
op_of_place (struct annot_recording *recording, struct annot_profile *profile,
             const struct annot_code_place *place)
{
  if (!place->point.body)
    return (struct target_op){
      block_without_lines (profile,
                           annot_place_function (&recording->places, place),
                           place->module->name),
      ANNOT_OP_OTHER
    };
  struct target_op target = op_at (profile, &place->point);
  judge_owner (recording, place);
  return target;
}

static void
add (struct target_op target, enum annot_key key, uint64_t number)
{
  if (number)
    annot_attrs_add_number (&target.block->attrs, ANNOT_LEVEL_OP, target.op,
                            key, number);
}

/* Make places for all the code of each function that has any, since the lack of
   samples on some says that it is cold.  */
static void
measure_code (struct annot_places *places)
{
  for (size_t i = 0, count = places->count; i < count; i++)
    {
      const struct annot_code_place *place = places->items[i];
      if (!place->point.body || !place->is_observed)
        continue;
      struct annot_pieces pieces
          = annot_take_pieces (place->module->debug, place->address);
      for (size_t j = 0; j < pieces.count; j++)
        annot_place_at (places, place->module, pieces.items[j].address)
            ->code_bytes
            = pieces.items[j].bytes;
    }
}

/* Any order will do in which each function's places are in a row.  */
ANNOT_COMPARATOR (compare_places, struct annot_code_place *, strcmp ((*a)->module->name, (*b)->module->name) ?: strcmp ((*a)->symbol ?: "", (*b)->symbol ?: "") ?: ANNOT_COMPARE ((*a)->is_placed, (*b)->is_placed) ?: ANNOT_COMPARE ((*a)->address, (*b)->address));

/* EXECUTIONS is how many stretches of straight code pass through PLACE.  */
static void
add_place (struct annot_recording *recording, struct annot_profile *profile,
           const struct annot_code_place *place, uint64_t executions)
{
  if (place->point.body ? !place->is_observed && !place->code_bytes
                        : !place->stretches_ended && !place->samples)
    return;
  struct target_op target = op_of_place (recording, profile, place);
  add (target, ANNOT_KEY_SAMPLES, place->samples);
  add (target, ANNOT_KEY_CODE_BYTES, place->code_bytes);
  add (target, ANNOT_KEY_EXECUTIONS, executions);
  add (target, ANNOT_KEY_BRANCHES, place->is_branch ? executions : 0);
  add (target, ANNOT_KEY_TAKEN, place->is_branch ? place->stretches_ended : 0);
  add (target, ANNOT_KEY_MISPREDICTS, place->mispredicts);
  for (const struct annot_call_target *each = place->targets; each;
       each = each->next)
    {
      add (target, ANNOT_KEY_CALLS, each->calls);
      annot_attrs_add_bar (&target.block->attrs, target.op, ANNOT_KEY_CALLEE,
                           each->function, each->calls);
      annot_attrs_add_bar (&target.block->attrs, target.op,
                           ANNOT_KEY_CALL_SAMPLES, each->function,
                           each->samples);
    }
}

static void
add_hit (struct annot_recording *recording, struct annot_profile *profile,
         const struct annot_hit *hit)
{
  struct annot_code_place *place = hit->place;
  enum annot_key key = annot_key_of_hit (recording, hit);
  if (key != ANNOT_KEY_OTHER)
    add (op_of_place (recording, profile, place), key, hit->period);
  if (!annot_is_counted (recording, hit))
    return;
  place->samples++;
  place->module->samples++;
  place->module->placed_samples += place->is_placed;
  place->module->located_samples += place->point.body != NULL;
}

static struct annot_block *
own_block (struct annot_recording *recording, struct annot_profile *profile,
           const struct annot_sampled_function *function)
{
  if (!function->place)
    return block_without_lines (profile, function->name, "");
  struct annot_block *block
      = op_of_place (recording, profile, function->place).block;
  const struct annot_body *body = annot_outermost_body (function->place);
  return body ? body->block : block;
}

static struct annot_context_names
names_of (struct annot_recording *recording, struct annot_profile *profile,
          struct annot_context_key key)
{
  const struct annot_stacks *stacks = &recording->stacks;
  struct annot_context_names names = { 0 };
  if (key.function)
    names.function = annot_block_tag (
        own_block (recording, profile, stacks->functions[key.function - 1]));
  if (key.call)
    {
      struct target_op call
          = op_of_place (recording, profile, stacks->calls[key.call - 1]);
      names.call_block = annot_block_tag (call.block);
      names.call_op = call.op;
    }
  return names;
}

/* Give CONTEXTS their events, and move the counters of those to the front.  An
   event that has no stacks is left out if samples have them, since reports then
   share it out by the samples.  */
static void
choose_events (const struct annot_recording *recording,
               struct annot_named_contexts *contexts)
{
  size_t sources[ANNOT_CONTEXT_COUNTERS]
      = { recording->has_time ? ANNOT_IN_TIME_SAMPLES
                              : ANNOT_IN_OTHER_SAMPLES };
  bool has_stacks = recording->counters[sources[0]].has_stacks;
  contexts->events[contexts->n_events++] = ANNOT_KEY_SAMPLES;
  for (size_t c = ANNOT_IN_FIRST_EVENT; c < recording->n_counters; c++)
    {
      struct annot_counter counter = recording->counters[c];
      if ((has_stacks && !counter.has_stacks)
          || (counter.key == ANNOT_KEY_MISPREDICTS && recording->has_branches))
        continue;
      sources[contexts->n_events] = c;
      contexts->events[contexts->n_events++] = counter.key;
    }
  for (size_t i = 0; i < contexts->tree->count; i++)
    for (size_t c = 0; c < contexts->n_events; c++)
      contexts->tree->contexts[i].counts[c]
          = contexts->tree->contexts[i].counts[sources[c]];
}

static void
add_contexts (struct annot_recording *recording, struct annot_profile *profile)
{
  struct annot_context_tree *tree = &recording->stacks.tree;
  if (!tree->count)
    return;
  annot_prune_for_file (tree);
  struct annot_named_contexts contexts
      = { .tree = tree,
          .names = ANNOT_NEW (recording->arena, struct annot_context_names,
                              tree->count) };
  choose_events (recording, &contexts);
  for (size_t i = 0; i < tree->count; i++)
    contexts.names[i] = names_of (recording, profile, tree->contexts[i].key);
  annot_label_contexts (profile, &contexts, &recording->tasks.labels);
  annot_add_contexts (profile, &contexts);
  annot_stacks_release (&recording->stacks);
}

/* So that reports can tell when they are edited.  */
static void
add_sources (struct annot_profile *profile)
{
  struct annot_sums paths = { .arena = profile->arena };
  for (size_t i = 0; i < profile->n_blocks; i++)
    if (annot_block_text (profile->blocks[i], ANNOT_KEY_FILE))
      annot_sums_add (&paths, profile->blocks[i]->source, 1);
  struct annot_weights each = annot_sums_weights (&paths);
  for (size_t i = 0; i < each.count; i++)
    annot_header_add_source (profile, each.items[i].name,
                             annot_source_digest (each.items[i].name));
}

bool
annot_recording_finish (struct annot_recording *recording,
                        struct annot_profile *profile,
                        struct annot_error *error)
{
  annot_summarize (recording, profile);
  for (size_t i = 0; i < recording->n_hits; i++)
    add_hit (recording, profile, &recording->hits[i]);

  struct annot_places *places = &recording->places;
  measure_code (places);
  ANNOT_SORT (places->items, places->count, compare_places, recording->arena);

  uint64_t stretches = 0;
  for (size_t i = 0; i < places->count; i++)
    {
      stretches += places->items[i]->stretches_started;
      add_place (recording, profile, places->items[i], stretches);
      stretches -= places->items[i]->stretches_ended;
    }
  add_contexts (recording, profile);

  for (size_t i = 0; i < profile->n_blocks; i++)
    if (!annot_settle_sampled (&profile->blocks[i]->attrs, error))
      return false;
  add_sources (profile);
  return annot_profile_settle (profile, error);
}
