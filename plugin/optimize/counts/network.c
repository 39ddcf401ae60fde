/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Successive shortest paths.  Every arc starts with its wish, which leaves some
   nodes with a surplus and others short.  Each surplus then moves by the
   cheapest way to a node that is short, along arcs or against them.  Wishes
   mostly disagree with their neighbours, so most searches end at once.

   A step is a way to use an arc: 2 * I goes along arc I, and 2 * I + 1 against
   it.  */

#include "optimize/counts/network.h"

#include <stdbool.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#define NO_STEP UINT32_MAX

struct node
{
  int64_t surplus;
  /* Prices relative to these are not negative, as Dijkstra's search needs.  */
  int64_t potential;
  uint32_t first_step;

  /* These hold if SEARCH is the current one.  */
  uint64_t search;
  int64_t distance;
  uint32_t reached_by;
};

struct candidate
{
  int64_t distance;
  uint32_t age; /* Breaks ties, so that paths are short.  */
  uint32_t node;
};

struct network
{
  struct annot_arc *arcs;
  struct node *nodes;
  uint32_t *next_step; /* From the same node.  */

  uint64_t search;
  struct candidate *heap;
  uint32_t heap_size, n_pushed;
  uint32_t *settled;
  uint32_t n_settled;
};

/* How much can take a step before its price changes, and that price.  */
struct offer
{
  int64_t room;
  int64_t price;
};

static struct offer
offer_of (const struct network *net, uint32_t step)
{
  const struct annot_arc *arc = &net->arcs[step / 2];
  int64_t excess = arc->flow - arc->wish;
  if (step % 2 == 0)
    return excess < 0 ? (struct offer){ -excess, -arc->prices.below }
                      : (struct offer){ INT64_MAX, arc->prices.above };
  return excess > 0 ? (struct offer){ excess, -arc->prices.above }
                    : (struct offer){ arc->flow, arc->prices.below };
}

static uint32_t
start_of (const struct network *net, uint32_t step)
{
  return step % 2 ? net->arcs[step / 2].to : net->arcs[step / 2].from;
}

static bool
precedes (struct candidate a, struct candidate b)
{
  return a.distance != b.distance ? a.distance < b.distance : a.age < b.age;
}

static void
push (struct network *net, struct candidate added)
{
  uint32_t at = net->heap_size++;
  for (; at > 0 && precedes (added, net->heap[(at - 1) / 2]); at = (at - 1) / 2)
    net->heap[at] = net->heap[(at - 1) / 2];
  net->heap[at] = added;
}

static struct candidate
pop (struct network *net)
{
  struct candidate first = net->heap[0], last = net->heap[--net->heap_size];
  uint32_t at = 0;
  for (uint32_t child; (child = 2 * at + 1) < net->heap_size; at = child)
    {
      child += child + 1 < net->heap_size
               && precedes (net->heap[child + 1], net->heap[child]);
      if (precedes (last, net->heap[child]))
        break;
      net->heap[at] = net->heap[child];
    }
  net->heap[at] = last;
  return first;
}

static void
reach (struct network *net, uint32_t index, int64_t distance, uint32_t step)
{
  struct node *node = &net->nodes[index];
  if (node->search == net->search && node->distance <= distance)
    return;
  node->search = net->search;
  node->distance = distance;
  node->reached_by = step;
  push (net, (struct candidate){ distance, net->n_pushed++, index });
}

/* The nearest node to SOURCE that is short.  There is one, since the surplus
   can always go back the way that it came.  */
static uint32_t
find_shortage (struct network *net, uint32_t source)
{
  net->search++;
  net->heap_size = net->n_pushed = net->n_settled = 0;
  reach (net, source, 0, NO_STEP);
  for (;;)
    {
      struct candidate nearest = pop (net);
      const struct node *node = &net->nodes[nearest.node];
      if (nearest.distance > node->distance)
        continue;
      if (node->surplus < 0)
        return nearest.node;
      net->settled[net->n_settled++] = nearest.node;
      for (uint32_t s = node->first_step; s != NO_STEP; s = net->next_step[s])
        {
          struct offer offer = offer_of (net, s);
          uint32_t end = start_of (net, s ^ 1);
          if (offer.room > 0)
            reach (net, end,
                   node->distance + offer.price + node->potential
                       - net->nodes[end].potential,
                   s);
        }
    }
}

/* Move as much of the surplus of SOURCE as one path can take at one price.  */
static void
relieve (struct network *net, uint32_t source)
{
  struct node *nodes = net->nodes;
  struct node *sink = &nodes[find_shortage (net, source)];
  for (uint32_t i = 0; i < net->n_settled; i++)
    nodes[net->settled[i]].potential
        += nodes[net->settled[i]].distance - sink->distance;

  int64_t amount = nodes[source].surplus < -sink->surplus
                       ? nodes[source].surplus
                       : -sink->surplus;
  for (uint32_t s = sink->reached_by; s != NO_STEP;
       s = nodes[start_of (net, s)].reached_by)
    if (offer_of (net, s).room < amount)
      amount = offer_of (net, s).room;
  for (uint32_t s = sink->reached_by; s != NO_STEP;
       s = nodes[start_of (net, s)].reached_by)
    net->arcs[s / 2].flow += s % 2 ? -amount : amount;
  nodes[source].surplus -= amount;
  sink->surplus += amount;
}

void
annot_circulate (struct annot_arc *arcs, uint32_t n_arcs, uint32_t n_nodes)
{
  uint32_t n_steps = 2 * n_arcs;
  struct network net = { .arcs = arcs,
                         .nodes = XCNEWVEC (struct node, n_nodes),
                         .next_step = XNEWVEC (uint32_t, n_steps),
                         .heap = XNEWVEC (struct candidate, n_steps + 1),
                         .settled = XNEWVEC (uint32_t, n_nodes) };
  for (uint32_t i = 0; i < n_nodes; i++)
    net.nodes[i].first_step = NO_STEP;
  for (uint32_t s = n_steps; s-- > 0;)
    {
      struct annot_arc *arc = &arcs[s / 2];
      struct node *start = &net.nodes[start_of (&net, s)];
      net.next_step[s] = start->first_step;
      start->first_step = s;
      arc->flow = arc->wish;
      start->surplus += s % 2 ? arc->wish : -arc->wish;
    }

  for (uint32_t i = 0; i < n_nodes; i++)
    while (net.nodes[i].surplus > 0)
      relieve (&net, i);

  free (net.nodes);
  free (net.next_step);
  free (net.heap);
  free (net.settled);
}
