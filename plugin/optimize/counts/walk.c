/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gaussian elimination, from the last block to the first.  Each block learns
   where a walk from it first comes back to it or to an earlier one, which as a
   rule is only at the heads of the loops around it.  */

#include "optimize/counts/walk.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#define SURVIVAL (1 - 1e-9)

/* An edge takes a step for each loop that it is in.  */
#define MAX_STEPS_AN_EDGE 64

struct step
{
  uint32_t to;
  double chance;
};

/* The steps from a block: AHEAD up to BACK go to later blocks, and the rest up
   to END to earlier ones.  */
struct row
{
  size_t ahead, back, end;
  double stays; /* Its visits, for each time that it is reached from above.  */
};

struct annot_walk
{
  const struct annot_flow *flow;
  struct row *rows;
  struct step *steps;
  size_t n_steps;

  /* The row being made: its chances by block, and a list of those blocks.  */
  double *chances;
  uint32_t *targets, n_targets;
};

static size_t
most_steps (const struct annot_flow *flow)
{
  return MAX_STEPS_AN_EDGE * (size_t)flow->n_edges;
}

static bool
is_full (const struct annot_walk *walk)
{
  return walk->n_steps == most_steps (walk->flow);
}

struct annot_walk *
annot_walk_new (const struct annot_flow *flow)
{
  struct annot_walk *walk = XNEW (struct annot_walk);
  *walk
      = (struct annot_walk){ .flow = flow,
                             .rows = XNEWVEC (struct row, flow->n_blocks),
                             .steps = XNEWVEC (struct step, most_steps (flow)),
                             .chances = XCNEWVEC (double, flow->n_blocks),
                             .targets = XNEWVEC (uint32_t, flow->n_blocks) };
  return walk;
}

void
annot_walk_free (struct annot_walk *walk)
{
  free (walk->rows);
  free (walk->steps);
  free (walk->chances);
  free (walk->targets);
  free (walk);
}

static void
add_chance (struct annot_walk *walk, uint32_t to, double chance)
{
  if (chance > 0 && walk->chances[to] == 0)
    walk->targets[walk->n_targets++] = to;
  walk->chances[to] += chance;
}

static struct step
take_target (struct annot_walk *walk, uint32_t i)
{
  struct step step = { walk->targets[i], walk->chances[walk->targets[i]] };
  walk->chances[step.to] = 0;
  walk->targets[i] = walk->targets[--walk->n_targets];
  return step;
}

static bool
eliminate (struct annot_walk *walk, uint32_t b)
{
  struct row *row = &walk->rows[b];
  row->ahead = walk->n_steps;
  for (uint32_t i = 0; i < walk->n_targets;)
    if (walk->targets[i] <= b)
      i++;
    else
      {
        if (is_full (walk))
          return false;
        struct step step = walk->steps[walk->n_steps++] = take_target (walk, i);
        const struct row *next = &walk->rows[step.to];
        for (size_t s = next->back; s < next->end; s++)
          add_chance (walk, walk->steps[s].to,
                      step.chance * walk->steps[s].chance);
      }

  row->stays = 1 / (1 - walk->chances[b]);
  row->back = walk->n_steps;
  while (walk->n_targets)
    {
      if (is_full (walk))
        return false;
      struct step step = take_target (walk, 0);
      step.chance *= row->stays;
      if (step.to != b)
        walk->steps[walk->n_steps++] = step;
    }
  row->end = walk->n_steps;
  return true;
}

bool
annot_walk_solve (struct annot_walk *walk, const double *probabilities,
                  double *visits)
{
  const struct annot_flow *flow = walk->flow;
  walk->n_steps = 0;
  for (uint32_t b = flow->n_blocks, i = flow->n_edges; b-- > 0;)
    {
      for (; i > 0 && flow->edges[i - 1].from == b; i--)
        add_chance (walk, flow->edges[i - 1].to,
                    SURVIVAL * probabilities[i - 1]);
      if (!eliminate (walk, b))
        return false;
      visits[b] = b == 0;
    }

  for (uint32_t b = 0; b < flow->n_blocks; b++)
    {
      const struct row *row = &walk->rows[b];
      visits[b] *= row->stays;
      for (size_t s = row->ahead; s < row->back; s++)
        visits[walk->steps[s].to] += visits[b] * walk->steps[s].chance;
    }
  return true;
}

static double
expected (const struct annot_walk *walk, size_t first, size_t end,
          const double *values)
{
  double sum = 0;
  for (size_t s = first; s < end; s++)
    sum += walk->steps[s].chance * values[walk->steps[s].to];
  return sum;
}

void
annot_walk_look_ahead (const struct annot_walk *walk, double *values)
{
  const struct row *rows = walk->rows;
  for (uint32_t b = walk->flow->n_blocks; b-- > 0;)
    values[b]
        = rows[b].stays
          * (values[b] + expected (walk, rows[b].ahead, rows[b].back, values));
  for (uint32_t b = 0; b < walk->flow->n_blocks; b++)
    values[b] += expected (walk, rows[b].back, rows[b].end, values);
}
