/* SPDX-License-Identifier: MIT */
/* Cutting a stream of marks into walks.

   An event belongs to the walk that knows its node, and starts one if none
   does. The hard part is to tell a walk's return to its root from the next walk
   of the same tree.  That shows only some events later, so each walk logs its
   last few, and the new walk is given them again.  A stay is a row of events at
   one node.
 */

#include "model/traversals.h"

#include "model/places.h"
#include "model/walk.h"

enum
{
  /* Half are kept for walks that are not yet deep, which most never become.  */
  OPEN_WALKS = 16,
  LOGGED_EVENTS = 256,
  /* Added to the address of a slot, to keep it apart from a node's.  */
  SLOT_TAG = 1,
  LINK_BYTES = 8,
  /* A slot that is further from a node is not in it.  */
  MAX_NODE_BYTES = 65536
};

struct open_walk
{
  struct annot_walk walk;
  uint32_t serial; /* Modulo OPEN_WALKS, its index.  */
  uint64_t last_use;

  /* Until it leaves the root: the event that best stands for its start, and a
     bit for each statement that has run.  */
  struct annot_tree_event start;
  uint64_t opening_statements;

  uint32_t current, previous; /* The nodes of the last two stays.  */
  uint32_t last_target;       /* Of the last link that it read.  */
  bool came_by_link;          /* To CURRENT.  */

  uint64_t events, stay_start;
  struct annot_tree_event log[LOGGED_EVENTS];
};

/* The least and the greatest pointer to links that were read from NODE.  */
struct table
{
  uint64_t node, start, end;
};

struct annot_tree_model
{
  struct annot_arena *arena;
  struct annot_places places;
  struct open_walk walks[OPEN_WALKS];
  uint64_t clock;
  struct annot_tree_event last; /* For a FETCH after an OPEN.  */
  struct annot_tree_event pass; /* The last, until a walker goes on.  */
  struct table table;
  bool is_tree[1 << ANNOT_MARK_TYPE_BITS];
  struct annot_tree_event replay[LOGGED_EVENTS];
};

/* A node of an open walk, or with no WALK, nothing.  */
struct place
{
  struct open_walk *walk;
  uint32_t node;
};

static struct annot_node *
node_at (struct place place)
{
  return &place.walk->walk.nodes[place.node];
}

static struct place
find (struct annot_tree_model *model, uint64_t address)
{
  const struct annot_place *found = annot_place_of (&model->places, address);
  struct open_walk *walk = &model->walks[found->walk % OPEN_WALKS];
  return (struct place){ found->address && walk->serial == found->walk ? walk
                                                                       : NULL,
                         found->node };
}

static void
remember (struct annot_tree_model *model, uint64_t address, struct place place)
{
  if (place.node)
    annot_places_put (
        &model->places,
        (struct annot_place){ address, place.walk->serial, place.node },
        model->arena);
}

static bool
reads_link (union annot_tree_mark mark)
{
  return mark.is.kind >= ANNOT_MARK_OPEN;
}

/* Whether EVENT, at the node HERE, looks for a child.  */
static bool
looks_down (struct place here, const struct annot_tree_event *event)
{
  unsigned kind = event->mark.is.kind;
  uint32_t parent = node_at (here)->parent;
  if (kind == ANNOT_MARK_EITHER)
    return !parent || here.walk->walk.nodes[parent].address != event->target;
  return kind == ANNOT_MARK_CHILD || kind == ANNOT_MARK_OPEN;
}

static uint64_t
statement_bit (union annot_tree_mark mark)
{
  return UINT64_C (1) << mark.is.statement % 64;
}

/* A walk starts where the function that walks first reads its root.  What came
   before in another, or in a helper, may have had nothing to do with it.  */
static void
open_with (struct open_walk *walk, const struct annot_tree_event *event)
{
  union annot_tree_mark mark = event->mark, start = walk->start.mark;
  if (mark.is.kind == ANNOT_MARK_WRITE || mark.is.kind == ANNOT_MARK_CALL)
    return;
  walk->opening_statements |= statement_bit (mark);
  if (!walk->start.site
      || (mark.is.walker ? mark.is.walker != start.is.walker
                         : reads_link (mark) && !reads_link (start)))
    walk->start = *event;
}

/* Learn of the node that the link in EVENT leads to from HERE.  */
static uint32_t
follow (struct annot_tree_model *model, struct place here,
        const struct annot_tree_event *event)
{
  struct annot_walk *walk = &here.walk->walk;
  bool is_sibling = event->mark.is.kind == ANNOT_MARK_SIBLING;
  bool is_upward = !is_sibling && !looks_down (here, event);
  struct place there = find (model, event->target);
  if (there.walk == here.walk)
    {
      if (!is_upward && node_at (there)->has_entered_child)
        node_at (there)->relinked_at = here.walk->stay_start;
      return there.node;
    }

  there = (struct place){ here.walk, 0 };
  if (is_sibling && here.node == walk->root
      && !annot_walk_add_root (walk, 0, model->arena))
    return 0;
  if (!is_upward)
    there.node = annot_walk_add_child (
        walk, is_sibling ? node_at (here)->parent : here.node,
        event->mark.is.field, event->target, model->arena);
  else if (here.node == walk->root)
    there.node = annot_walk_add_root (walk, event->target, model->arena);

  remember (model, event->target, there);
  if (event->slot && there.node)
    {
      node_at (there)->slot = event->slot;
      remember (model, event->slot + SLOT_TAG, there);
    }
  return there.node;
}

/* Log EVENT, which is at HERE.  */
static void
arrive (struct place here, const struct annot_tree_event *event)
{
  struct open_walk *walk = here.walk;
  if (here.node != walk->current)
    {
      walk->previous = walk->current;
      walk->current = here.node;
      walk->came_by_link = here.node == walk->last_target;
      walk->last_target = 0;
      walk->stay_start = walk->events;
    }
  walk->log[walk->events++ % LOGGED_EVENTS] = *event;
}

static void
take (struct annot_tree_model *model, struct place here,
      const struct annot_tree_event *event)
{
  struct annot_walk *walk = &here.walk->walk;
  unsigned kind = event->mark.is.kind;
  annot_walk_enter (walk, here.node);
  if (walk->entered == 1)
    open_with (here.walk, event);

  if (!reads_link (event->mark))
    annot_walk_visit (walk, here.node,
                      kind == ANNOT_MARK_CALL ? ANNOT_VISIT_BY_CALL
                                              : event->mark.is.field);
  else if (looks_down (here, event))
    annot_walk_visit (walk, here.node, ANNOT_VISIT_TO_CHILDREN);
  if (event->target)
    here.walk->last_target = follow (model, here, event);
}

/* Whether a walk that has been one path so far is back at its root to start
   another.  It may also have come back for the root's next child.  */
static bool
searches_again (struct place here, union annot_tree_mark mark)
{
  const struct open_walk *walk = here.walk;
  if (here.node != walk->walk.root || walk->walk.entered < 2
      || walk->walk.has_forked || walk->came_by_link)
    return false;
  if (reads_link (mark) && mark.is.walker != walk->start.mark.is.walker)
    return true;
  bool may_return = walk->walk.nodes[walk->previous].parent == here.node
                    && (reads_link (mark) || mark.is.has_array);
  return walk->opening_statements & statement_bit (mark) && !may_return;
}

/* If EVENT, at HERE, shows that a new walk is under way, the number of that
   walk's first event.  Otherwise zero.  */
static uint64_t
new_start (struct place here, const struct annot_tree_event *event)
{
  const struct annot_node *node = node_at (here);
  if (searches_again (here, event->mark))
    return here.walk->stay_start;
  if (!looks_down (here, event))
    return 0;
  /* Below the top, the function that walks may go over its ground again, as
     Morris's does.  */
  if (node->parent != here.walk->walk.root && event->mark.is.walker
      && event->mark.is.walker == here.walk->start.mark.is.walker)
    return 0;
  /* A child that was the parent: the tree has been rotated, or is a list.  */
  if (event->target && node->parent
      && event->target == here.walk->walk.nodes[node->parent].address)
    return here.walk->stay_start;
  /* No walk goes down into one subtree twice.  */
  return node->relinked_at;
}

static struct annot_traversal
end (struct annot_tree_model *model, struct open_walk *walk)
{
  struct annot_traversal traversal = { 0 };
  bool *is_tree = &model->is_tree[walk->start.mark.is.type];
  *is_tree |= walk->walk.has_turned;
  if (*is_tree && annot_walk_is_deep (&walk->walk))
    traversal = (struct annot_traversal){ walk->start.site,
                                          annot_walk_order (&walk->walk),
                                          walk->walk.entered };
  walk->walk.root = 0;
  walk->serial += OPEN_WALKS;
  return traversal;
}

/* Start WALK, which has ended, with the COUNT EVENTS.  */
static void
begin (struct annot_tree_model *model, struct open_walk *walk,
       const struct annot_tree_event *events, size_t count)
{
  walk->start.site = walk->current = walk->last_target = 0;
  walk->opening_statements = 0;
  walk->events = 1;
  uint32_t root = annot_walk_start (&walk->walk, events->node, model->arena);
  remember (model, events->node, (struct place){ walk, root });
  for (size_t i = 0; i < count; i++)
    {
      struct place here = find (model, events[i].node);
      if (here.walk != walk)
        continue;
      arrive (here, &events[i]);
      take (model, here, &events[i]);
    }
}

/* End WALK before its event FIRST, and start it again from there.  */
static struct annot_traversal
restart (struct annot_tree_model *model, struct open_walk *walk, uint64_t first)
{
  if (walk->events - first > LOGGED_EVENTS)
    first = walk->events - 1;
  size_t count = walk->events - first;
  for (size_t i = 0; i < count; i++)
    model->replay[i] = walk->log[(first + i) % LOGGED_EVENTS];

  union annot_tree_mark old_start = walk->start.mark;
  struct annot_traversal traversal = end (model, walk);
  begin (model, walk, model->replay, count);

  /* The old walk's last words at the root come first, as after postorder.  */
  for (size_t i = 0; i < count && model->replay[i].node == model->replay->node;
       i++)
    if (model->replay[i].mark.bits == old_start.bits
        && old_start.is.walker == walk->start.mark.is.walker)
      walk->start = model->replay[i];
  return traversal;
}

/* The walk that must make way for a new one.  */
static struct open_walk *
least_needed (struct annot_tree_model *model)
{
  struct open_walk *oldest[2] = { NULL, NULL };
  unsigned deep = 0;
  for (struct open_walk *w = model->walks; w < model->walks + OPEN_WALKS; w++)
    {
      bool is_deep = annot_walk_is_deep (&w->walk);
      deep += is_deep;
      if (!oldest[is_deep] || w->last_use < oldest[is_deep]->last_use)
        oldest[is_deep] = w;
    }
  return oldest[deep > OPEN_WALKS / 2];
}

/* A node that shares its parent with the one that the FETCH found, or is that
   one.  Slots of a table lie side by side.  */
static struct place
find_kin (struct annot_tree_model *model, const struct annot_tree_event *fetch)
{
  struct place known = find (model, fetch->target);
  if (known.walk && node_at (known)->slot == fetch->node)
    return known;
  for (int side = -LINK_BYTES; side <= LINK_BYTES; side += 2 * LINK_BYTES)
    {
      struct place beside = find (model, fetch->node + side + SLOT_TAG);
      if (beside.walk && beside.walk != known.walk)
        return beside;
    }
  return (struct place){ 0 };
}

/* Take the TABLE event into account, if it is of the node that was opened.  */
static void
bound_table (struct annot_tree_model *model,
             const struct annot_tree_event *event)
{
  struct table *table = &model->table;
  if (model->last.mark.is.kind != ANNOT_MARK_OPEN
      || event->node - model->last.node >= MAX_NODE_BYTES)
    return;
  if (table->node != model->last.node || !table->start || !event->target)
    *table = (struct table){ model->last.node, event->target, event->target };
  else if (event->target < table->start)
    table->start = event->target;
  else if (event->target > table->end)
    table->end = event->target;
}

static bool
is_in_table (const struct table *table, uint64_t slot)
{
  return table->node && table->start <= slot && slot < table->end;
}

/* Whether SLOT can be a link of NODE.  */
static bool
may_hold (const struct table *table, uint64_t node, uint64_t slot)
{
  if (table->node != node)
    return slot - node < MAX_NODE_BYTES;
  /* One end alone says only whether there is a table.  */
  return table->start == table->end ? table->start != 0
                                    : is_in_table (table, slot);
}

/* Whether the FETCH can be of a link whose place was just taken, at the node
   HERE.  An empty link is followed by a FETCH of something else.  */
static bool
fits_open (struct annot_tree_model *model, const struct annot_tree_event *fetch,
           struct place here)
{
  struct place known = find (model, fetch->target);
  return model->last.mark.is.kind == ANNOT_MARK_OPEN
         && may_hold (&model->table, model->last.node, fetch->node)
         && (known.walk != here.walk || node_at (known)->parent == here.node);
}

/* The node whose link the FETCH reads, if any.  */
static struct place
find_owner (struct annot_tree_model *model,
            const struct annot_tree_event *fetch)
{
  const struct annot_tree_event *last = &model->last;
  struct place here = find (model, last->node), kin = find_kin (model, fetch);
  /* The slots of kin may be those of a table that has since been freed.  */
  if (here.walk && fetch->mark.is.type == last->mark.is.type
      && (is_in_table (&model->table, fetch->node)
          || (kin.walk != here.walk && fits_open (model, fetch, here))))
    return here;
  if (kin.walk)
    kin.node = node_at (kin)->parent;
  return kin;
}

/* Whether the node HERE is TOP or below it.  */
static bool
is_under (struct place here, struct place top)
{
  if (!here.walk || here.walk != top.walk)
    return false;
  while (here.node && node_at (here)->depth > node_at (top)->depth)
    here.node = node_at (here)->parent;
  return here.node == top.node;
}

/* Turn the FETCH into the reading of a node's link.  False if it is none, as
   when a node comes off a stack.  */
static bool
resolve_fetch (struct annot_tree_model *model, struct annot_tree_event *fetch)
{
  if (!fetch->target)
    return false;
  const struct annot_tree_event *last = &model->last;
  struct place owner = find_owner (model, fetch);
  /* Code that holds a reference to a link reads it at each use of the node.  */
  if (!owner.walk
      || is_under (find (model, last->node), find (model, fetch->target)))
    return false;

  fetch->slot = fetch->node;
  fetch->node = node_at (owner)->address;
  fetch->mark.is.walker = owner.walk->start.mark.is.walker;
  if (fetch->node == last->node && reads_link (last->mark))
    {
      /* The FETCH itself may be deep in a library.  */
      fetch->mark = last->mark;
      fetch->site = last->site;
    }
  fetch->mark.is.kind = ANNOT_MARK_CHILD;
  return fetch->node;
}

/* Make EVENT the use of a node that it stands for, or return false if it is
   none.  What a helper does with a node is charged to the call that passed it.
 */
static bool
interpret (struct annot_tree_model *model, struct annot_tree_event *event)
{
  switch (event->mark.is.kind)
    {
    case ANNOT_MARK_PASS:
      model->pass = *event;
      return false;
    case ANNOT_MARK_TABLE:
      bound_table (model, event);
      return false;
    case ANNOT_MARK_FETCH:
      return resolve_fetch (model, event);
    default:
      if (event->mark.is.walker || event->node != model->pass.node)
        model->pass.node = 0;
      else
        event->site = model->pass.site;
      return event->node;
    }
}

struct annot_traversal
annot_tree_model_see (struct annot_tree_model *model,
                      struct annot_tree_event event)
{
  struct annot_traversal over = { 0 };
  if (!interpret (model, &event))
    return over;
  model->last = event;
  if (model->table.node != event.node)
    model->table.node = 0;

  struct place here = find (model, event.node);
  if (here.walk)
    {
      arrive (here, &event);
      uint64_t first = new_start (here, &event);
      if (first)
        over = restart (model, here.walk, first);
      else
        take (model, here, &event);
    }
  else if (event.mark.is.kind == ANNOT_MARK_WRITE
           || event.mark.is.kind == ANNOT_MARK_CALL)
    return over;
  else
    {
      here.walk = least_needed (model);
      over = end (model, here.walk);
      begin (model, here.walk, &event, 1);
    }
  here.walk->last_use = ++model->clock;
  return over;
}

struct annot_traversal
annot_tree_model_end (struct annot_tree_model *model)
{
  for (size_t i = 0; i < OPEN_WALKS; i++)
    model->is_tree[model->walks[i].start.mark.is.type]
        |= model->walks[i].walk.has_turned;
  struct annot_traversal traversal = { 0 };
  for (size_t i = 0; !traversal.site && i < OPEN_WALKS; i++)
    traversal = end (model, &model->walks[i]);
  return traversal;
}

struct annot_tree_model *
annot_tree_model_new (struct annot_arena *arena)
{
  struct annot_tree_model *model
      = ANNOT_NEW (arena, struct annot_tree_model, 1);
  if (!model)
    return NULL;
  memset (model, 0, sizeof *model);
  model->arena = arena;
  for (uint32_t i = 0; i < OPEN_WALKS; i++)
    model->walks[i].serial = i;
  return annot_places_reserve (&model->places, arena) ? model : NULL;
}
