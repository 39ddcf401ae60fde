/* SPDX-License-Identifier: MIT */
/* The block ".contexts", which holds a profile's calling contexts.

     0 context:5d1f0c2b7a9e s 8c41d7e09b3a,0,0,0,40c2e1b7d5f8
     0 context:77b0e6a41c25 s 19fe03aa5b67,5d1f0c2b7a9e,8c41d7e09b3a,12,40c2...
     0 in:77b0e6a41c25:d1_misses i 256
     0 thread:40c2e1b7d5f8 s server/worker

   A context's value has its function, its parent, the block and op of the
   call, and any label (see threads.h).  Contexts, blocks and labels go by tags,
   which are hashes of what identifies them.  So a context has the same name in
   every file, and merges as any other attribute does.  The tags below
   ANNOT_FIRST_CONTEXT stand for those indexes of context-tree.h.

   As in attrs.h, a lack of memory shows when the profile is settled.  */
#ifndef ANNOT_FORMAT_CONTEXTS_H
#define ANNOT_FORMAT_CONTEXTS_H

#include "format/context-tree.h"
#include "format/profile.h"
#include "format/threads.h"

#define ANNOT_CONTEXTS_NAME ".contexts"

typedef uint64_t annot_tag;

annot_tag annot_block_tag (const struct annot_block *block);

/* The names of a context's own parts.  Each is 0 if there is no such part.  */
struct annot_context_names
{
  annot_tag function; /* The function's own block.  */
  annot_tag call_block;
  uint32_t call_op;
  annot_tag thread;
};

/* A tree, with what a file needs to say about it.  */
struct annot_named_contexts
{
  struct annot_context_tree *tree;
  struct annot_context_names *names; /* By the index of a context.  */

  /* What the first so many counters count, in the function's own code.
     Mispredicts include those of indirect branches.  */
  enum annot_key events[ANNOT_CONTEXT_COUNTERS];
  size_t n_events;
};

/* Prune TREE to the size that a file has.  This comes before naming.  */
void annot_prune_for_file (struct annot_context_tree *tree);

/* Give CONTEXTS, whose other names are set, the LABELS that their keys number,
   and add those to PROFILE.  */
void annot_label_contexts (struct annot_profile *profile,
                           struct annot_named_contexts *contexts,
                           const struct annot_labels *labels);

/* Add CONTEXTS to PROFILE.  */
void annot_add_contexts (struct annot_profile *profile,
                         const struct annot_named_contexts *contexts);

/* Fill CONTEXTS from the settled PROFILE, in its arena, or return false if
   memory runs out.  An attribute that is misspelt is passed over, and a context
   whose parent is missing has no caller.  The threads are added together.  */
bool annot_read_contexts (const struct annot_profile *profile,
                          struct annot_named_contexts *contexts);

/* The attributes of the settled PROFILE that hold labels.  Set *COUNT.  */
const struct annot_attr *
annot_saved_labels (const struct annot_profile *profile, size_t *count);

/* Leave the settled PROFILE only the contexts with a label of SELECTION.  */
void annot_select_contexts (struct annot_profile *profile,
                            const struct annot_thread_filter *selection);

/* If merging has left the settled PROFILE far more contexts than a run writes,
   prune them.  */
void annot_bound_saved_contexts (struct annot_profile *profile);

/* Merge FROM, which is such a block, into that of PROFILE.  */
bool annot_contexts_merge (struct annot_profile *profile,
                           const struct annot_block *from,
                           struct annot_error *error);

#endif
