/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/listing.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/callers/callers.h"
#include "analysis/results/ranking.h"
#include "base/sort.h"
#include "report/columns.h"

static int
compare_paths (const struct annot_position *a, const struct annot_position *b)
{
  return strcmp (annot_path_of (a), annot_path_of (b));
}

static int
compare_positions (const struct annot_position *a,
                   const struct annot_position *b)
{
  return compare_paths (a, b) ?: ANNOT_COMPARE (a->line, b->line);
}

ANNOT_COMPARATOR (compare_lines, struct annot_counted_line,
                  compare_positions (a->position, b->position));

static void
add_line (struct annot_counted_lines *lines, struct annot_counted_line line)
{
  if (line.position->line)
    lines->items[lines->count++] = line;
}

struct inlined_call
{
  const struct annot_caller *caller; /* Null if no selected site has it.  */
  long double cost;
};

/* Add the cost of SITE to the calls that it was inlined through, each of which
   has an entry in CALLS by its index.  A line may be in the stack several times
   in a row, as with a lambda, and has the cost just once.  */
static void
charge_callers (struct inlined_call *calls, const struct annot_row *site)
{
  const struct annot_position *inner = &site->position;
  for (const struct annot_caller *caller = site->site->copy->caller; caller;
       caller = caller->outer)
    {
      calls[caller->index].caller = caller;
      if (compare_positions (&caller->position, inner) != 0)
        calls[caller->index].cost += site->cost;
      inner = &caller->position;
    }
}

/* Add to LINES what each of the user's calls among the COUNT SITES has taken
   over from other code.  */
static void
charge_own_calls (struct annot_counted_lines *lines,
                  const struct annot_results *results,
                  const struct annot_site *sites, size_t count)
{
  for (const struct annot_site *call = sites; call < sites + count; call++)
    if (call->origin)
      {
        const struct annot_caller *own = annot_own_caller (call);
        struct annot_row taken = { 0 };
        annot_add_site (&taken, call);
        add_line (lines, (struct annot_counted_line){
                             own ? &own->position : &call->position,
                             .inlined_cost
                             = annot_figure_of (&taken, results->cost_key) });
      }
}

/* A function may consist of nothing but inlined calls, so each of those brings
   the line where its function starts.  */
static void
add_call (struct annot_counted_lines *lines, const struct inlined_call *call,
          struct annot_arena *arena)
{
  add_line (lines, (struct annot_counted_line){ &call->caller->position,
                                                .inlined_cost = call->cost });
  if (!call->caller->block)
    return;
  struct annot_position *start = ANNOT_NEW (arena, struct annot_position, 1);
  *start = annot_function_position (call->caller->block);
  add_line (lines, (struct annot_counted_line){ .position = start });
}

static void
merge_lines (struct annot_counted_lines *lines, struct annot_arena *arena)
{
  ANNOT_SORT (lines->items, lines->count, compare_lines, arena);
  size_t kept = 0;
  for (size_t i = 0; i < lines->count; i++)
    if (kept && compare_lines (&lines->items[kept - 1], &lines->items[i]) == 0)
      lines->items[kept - 1].inlined_cost += lines->items[i].inlined_cost;
    else
      lines->items[kept++] = lines->items[i];
  lines->count = kept;
}

struct annot_counted_lines
annot_count_lines (const struct annot_results *results)
{
  struct annot_ranking own = annot_rank (results, results->selected,
                                         results->n_selected, ANNOT_BY_LINE);
  size_t n_calls = annot_count_callers (results);
  struct inlined_call *calls = XCNEWVEC (struct inlined_call, n_calls);
  size_t n_passed;
  const struct annot_site *passed
      = annot_pass_to_callers (results, &annot_own_code_judge, &n_passed);
  size_t room = own.count + results->n_selected + 2 * n_calls + n_passed;
  struct annot_counted_lines lines
      = { .items
          = ANNOT_NEW (results->arena, struct annot_counted_line, room) };

  /* Of the entries for one line, the first is kept, so rows come first.  */
  for (size_t i = 0; i < own.count; i++)
    add_line (&lines, (struct annot_counted_line){ &own.rows[i]->position,
                                                   .row = own.rows[i] });
  for (size_t i = 0; i < results->sites.count; i++)
    {
      const struct annot_row *site = results->sites.rows[i];
      add_line (&lines, (struct annot_counted_line){
                            .position = &site->site->copy->position });
      charge_callers (calls, site);
    }
  for (size_t i = 0; i < n_calls; i++)
    if (calls[i].caller)
      add_call (&lines, &calls[i], results->arena);
  free (calls);
  charge_own_calls (&lines, results, passed, n_passed);
  merge_lines (&lines, results->arena);

  for (struct annot_counted_line *line = lines.items;
       line < lines.items + lines.count; line++)
    line->is_wanted
        = (line->row
           && (results->totals.cost == 0
               || annot_heat_of (line->row->cost, results->totals.cost)))
          || (annot_heat_of (line->inlined_cost, results->totals.cost)
              && !annot_is_in_system_header (line->position));
  return lines;
}

ANNOT_COMPARATOR (compare_files, struct annot_counted_file,
                  ANNOT_COMPARE (annot_is_in_system_header (a->position),
                                 annot_is_in_system_header (b->position))
                      ?: ANNOT_COMPARE (b->cost, a->cost));

struct annot_counted_files
annot_count_files (const struct annot_results *results,
                   struct annot_counted_lines all)
{
  struct annot_counted_files files
      = { .items
          = ANNOT_NEW (results->arena, struct annot_counted_file, all.count) };
  struct annot_counted_file *file = NULL;
  for (struct annot_counted_line *line = all.items;
       line < all.items + all.count; line++)
    {
      if (!file || compare_paths (file->position, line->position) != 0)
        {
          file = &files.items[files.count++];
          *file = (struct annot_counted_file){ line->position,
                                               .lines.items = line };
        }
      file->lines.count++;
      file->cost += line->row ? line->row->cost : 0;
      file->has_inlined_cost |= line->inlined_cost > 0;
    }
  ANNOT_SORT (files.items, files.count, compare_files, results->arena);
  return files;
}

struct annot_counted_line *
annot_line_at (struct annot_counted_lines all,
               const struct annot_position *position)
{
  return bsearch (&(struct annot_counted_line){ .position = position },
                  all.items, all.count, sizeof *all.items, compare_lines);
}

bool
annot_any_is_wanted (struct annot_counted_lines lines)
{
  for (size_t i = 0; i < lines.count; i++)
    if (lines.items[i].is_wanted)
      return true;
  return false;
}

static uint64_t
number_of (const struct annot_listing *listing, size_t index)
{
  return listing->file->lines.items[index].position->line;
}

/* Find the end of the next excerpt, and return its first line, or 0.  */
static uint64_t
start_excerpt (struct annot_listing *listing)
{
  const uint64_t last = listing->source->n_lines, context = listing->context;
  bool is_whole = context == ANNOT_WHOLE_FILE;
  if (is_whole && listing->number < last)
    {
      listing->excerpt_end = last;
      return 1;
    }
  while (listing->next_wanted < listing->file->lines.count)
    {
      size_t index = listing->next_wanted++;
      uint64_t line = number_of (listing, index);
      uint64_t end = line > last             ? line
                     : last - line > context ? line + context
                                             : last;
      if ((!is_whole && !listing->file->lines.items[index].is_wanted)
          || end <= listing->number)
        continue;
      listing->excerpt_end = end;
      return line > last ? line : line > context ? line - context : 1;
    }
  return 0;
}

bool
annot_next_line (struct annot_listing *listing)
{
  uint64_t first
      = listing->number < listing->excerpt_end ? 1 : start_excerpt (listing);
  if (!first)
    return false;
  uint64_t number = first > listing->number ? first : listing->number + 1;
  listing->follows_gap = listing->number && number > listing->number + 1;
  listing->number = number;
  listing->text = annot_source_line (listing->source, number);

  listing->counted = NULL;
  for (size_t *next = &listing->next_counted;
       *next < listing->file->lines.count
       && number_of (listing, *next) <= number;
       ++*next)
    if (number_of (listing, *next) == number)
      listing->counted = &listing->file->lines.items[*next];
  return true;
}
