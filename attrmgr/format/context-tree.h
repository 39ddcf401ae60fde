/* SPDX-License-Identifier: MIT */
/* A tree of calling contexts, while it is being measured.

   A context is a function together with the calls that led to it.  Functions
   and calls are numbers here, which the producer chooses and which are not 0.

   Recursion is folded without losing any function that is on the stack:

     the stack             its context
     main f f f g          main f g
     main f g f g f h      main f g f h

   The second f stays, or else h would not count as called under g.

   Pruning bounds the tree.  What a light context has counted goes to the "rest"
   of its nearest heavy ancestor, a child with no function.  It also goes to a
   "stray", which has the same call and function but no ancestors, and a rest of
   its own for the callees.  A light stray loses its call too.  So no function's
   own or inclusive cost is ever changed.  */
#ifndef ANNOT_FORMAT_CONTEXT_TREE_H
#define ANNOT_FORMAT_CONTEXT_TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Contexts are known by their indexes, which are above their parents'.  */
enum
{
  ANNOT_ROOT_CONTEXT, /* The parent of main, and of others with no caller.  */
  ANNOT_STRAYS,
  ANNOT_REPEATED_STRAYS, /* The parent of those that stand for repeats.  */
  ANNOT_FIRST_CONTEXT
};

/* The producer says what each counter means.  */
#define ANNOT_CONTEXT_COUNTERS 10

struct annot_context_key
{
  uint32_t parent;
  uint32_t call;     /* In the parent's function.  0 if it is not known.  */
  uint32_t function; /* 0 for a rest.  */
  uint32_t thread;   /* The number of its label (see threads.h), or 0.  */
};

struct annot_tree_context
{
  struct annot_context_key key;
  uint32_t next : 30; /* In its chain of the hash table.  */
  bool is_repeat : 1; /* An ancestor has the same function.  */

  /* Set this before pruning to keep the context.  */
  bool is_in_use : 1;

  /* Its call is an indirect tail call.  Pruning forgets this.  */
  bool is_dispatched : 1;

  /* These belong to the index, and stay when its context moves.  */
  uint32_t new_index;
  uint64_t weight;

  uint64_t counts[ANNOT_CONTEXT_COUNTERS];
};

/* Set ENLARGE, zero the rest, and call annot_context_tree_start.  The owner
   frees the two arrays.  Without ENLARGE, it has to supply them.  */
struct annot_context_tree
{
  /* Return OLD, which is null or has *CAPACITY objects of SIZE bytes, with room
     for WANTED and a new *CAPACITY.  Without memory, change nothing.  */
  void *(*enlarge) (void *old, size_t *capacity, size_t wanted, size_t size);

  struct annot_tree_context *contexts;
  size_t count, capacity;
  uint32_t *chains;
  size_t n_chains, chain_capacity;
  size_t count_after_bounding;

  /* Memory has run out, and some callee has counted as its caller.  */
  bool has_failed;
};

/* Make TREE empty.  False if there is no memory even for that.  */
bool annot_context_tree_start (struct annot_context_tree *tree);

/* The context that the call KEY leads to.  It may be new.  */
uint32_t annot_enter_context (struct annot_context_tree *tree,
                              struct annot_context_key key);

/* Whether CONTEXT, which is one of TREE's, is a stray or the rest of one.  */
bool annot_is_among_strays (const struct annot_context_tree *tree,
                            const struct annot_tree_context *context);

/* Keep at most the MOST heaviest contexts, and those that are in use.  They are
   renumbered: until TREE next changes, the one that had the index I is
   at contexts[I].new_index.  */
void annot_prune_contexts (struct annot_context_tree *tree, size_t most);

/* Whether TREE, which is still being measured, is due for annot_bound_tree.  */
bool annot_is_overgrown (const struct annot_context_tree *tree);

/* If it is, prune it to a size that leaves room to grow.  */
void annot_bound_tree (struct annot_context_tree *tree);

/* Whether any count of TREE is not 0.  */
bool annot_has_counted (const struct annot_context_tree *tree);

/* Add the counts of FROM to INTO as those of THREAD, and zero them.  */
void annot_move_contexts (struct annot_context_tree *into,
                          struct annot_context_tree *from, uint32_t thread);

void annot_zero_contexts (struct annot_context_tree *tree);

#endif
