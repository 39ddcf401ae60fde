/* SPDX-License-Identifier: MIT */
/* Replacing a file whole or not at all: the new contents go to a temporary
   file beside it, which is then renamed.  */
#ifndef ANNOT_CORE_REPLACE_H
#define ANNOT_CORE_REPLACE_H

#include "core/arena.h"
#include "core/error.h"

/* Where output to some path really goes.  */
struct annot_target
{
  const char *path; /* Past any symbolic links; it need not exist.  */
  bool is_stream;   /* A device, a pipe or an open descriptor such as
                       /dev/stdout, which can only be written to.  */
};

bool annot_find_target (struct annot_target *target, const char *path,
                        struct annot_arena *arena, struct annot_error *error);

struct annot_replacement
{
  int fd; /* Takes the new contents.  */
  struct annot_target target;
  char *temporary; /* Null for a stream.  */
};

/* Start replacing PATH.  Success must be followed by a commit or a cancel.  */
bool annot_replace_begin (struct annot_replacement *replacement,
                          const char *path, struct annot_arena *arena,
                          struct annot_error *error);

/* Make the temporary file a stand-in: give it a name that tells the target's,
   for processes that add to it and may come after the commit.  If there is no
   room for such a name, it keeps its own.  */
void annot_replace_share (struct annot_replacement *replacement,
                          struct annot_arena *arena);

/* The path that PATH is a stand-in for, or null.  */
const char *annot_stands_in_for (const char *path, struct annot_arena *arena);

/* Failure leaves the old file, and nothing else.  */
bool annot_replace_commit (struct annot_replacement *replacement,
                           struct annot_error *error);

void annot_replace_cancel (struct annot_replacement *replacement);

#endif
