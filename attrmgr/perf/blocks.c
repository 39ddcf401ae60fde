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
  struct annot_attrs *attrs;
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
    return (struct target_op){ attrs, op };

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
  return (struct target_op){ attrs, op };
}

/* With no debug information, a module takes the place of a source file.  */
static struct target_op
op_of_place (struct annot_recording *recording, struct annot_profile *profile,
             const struct annot_code_place *place)
{
  if (place->point.body)
    return op_at (profile, &place->point);
  struct annot_block *block = annot_profile_block (
      profile, annot_place_function (&recording->places, place),
      *place->module->name ? place->module->name : "[unknown]",
      annot_sampled_fingerprint (0));
  return (struct target_op){ &block->attrs, ANNOT_OP_OTHER };
}

static void
add (struct target_op target, enum annot_key key, uint64_t number)
{
  if (number)
    annot_attrs_add_number (target.attrs, ANNOT_LEVEL_OP, target.op, key,
                            number);
}

/* Make places for all the code of each function that has any, since the lack of
   samples on some says that it is cold.  */
static void
measure_code (struct annot_places *places)
{
  for (size_t i = 0, count = places->count; i < count; i++)
    {
      const struct annot_code_place *place = places->items[i];
      if (!place->point.body)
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
  if (!place->point.body && !place->stretches_ended && !place->samples)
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
      annot_attrs_add_bar (target.attrs, target.op, ANNOT_KEY_CALLEE,
                           each->function, each->calls);
      annot_attrs_add_bar (target.attrs, target.op, ANNOT_KEY_CALL_SAMPLES,
                           each->function, each->samples);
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

/* So that reports can tell when they are edited.  */
static void
add_sources (struct annot_profile *profile)
{
  struct annot_sums paths = { .arena = profile->arena };
  for (size_t i = 0; i < profile->n_blocks; i++)
    if (annot_block_text (profile->blocks[i], ANNOT_KEY_FILE))
      annot_sums_add (&paths, profile->blocks[i]->source, 0);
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

  for (size_t i = 0; i < profile->n_blocks; i++)
    if (!annot_settle_sampled (&profile->blocks[i]->attrs, error))
      return false;
  add_sources (profile);
  return annot_profile_settle (profile, error);
}
