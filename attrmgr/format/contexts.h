/* SPDX-License-Identifier: MIT */
/* The block ".contexts", which holds a profile's calling contexts.

     0 context:5d1f0c2b7a9e s 8c41d7e09b3a,0,0,0      main
     0 context:77b0e6a41c25 s 19fe03aa5b67,5d1f0c2b7a9e,8c41d7e09b3a,12
     0 in:77b0e6a41c25:d1_misses i 256

   A context's value has its function, its parent, and the block and op of the
   call.  Contexts and blocks go by tags, which are hashes of what identifies
   them.  So a context has the same name in every file, and files merge as they
   do for any other attribute.  context-tree.h explains rests and strays.  */
#ifndef ANNOT_FORMAT_CONTEXTS_H
#define ANNOT_FORMAT_CONTEXTS_H

#include "format/profile.h"

#define ANNOT_CONTEXTS_NAME ".contexts"

/* A run writes this many contexts at most, besides their rests and strays.  */
#define ANNOT_SAVED_CONTEXTS 8192

typedef uint64_t annot_tag;

/* The parent of the strays.  */
#define ANNOT_STRAYS_TAG 1

/* Each part is 0 if there is no such thing.  */
struct annot_context_link
{
  annot_tag function; /* The function's own block.  A rest has none.  */
  annot_tag parent;
  annot_tag call_block;
  uint32_t call_op;
};

annot_tag annot_block_tag (const struct annot_block *block);

/* Add the context LINK to PROFILE, and return its tag.  As in attrs.h, a lack
   of memory shows when PROFILE is settled.  */
annot_tag annot_add_context (struct annot_profile *profile,
                             struct annot_context_link link);

/* Add COUNT to the EVENT of the function's own code in CONTEXT.  Mispredicts
   include those of indirect branches.  */
void annot_count_in_context (struct annot_profile *profile, annot_tag context,
                             enum annot_key event, uint64_t count);

/* Merge FROM, which is such a block, into that of PROFILE.  */
bool annot_contexts_merge (struct annot_profile *profile,
                           const struct annot_block *from,
                           struct annot_error *error);

/* These read an ATTR of the block, and return false if it is of another kind or
   is misspelt.  */
bool annot_parse_context (const struct annot_attr *attr, annot_tag *context,
                          struct annot_context_link *link);
bool annot_parse_context_count (const struct annot_attr *attr,
                                annot_tag *context, enum annot_key *event);

#endif
