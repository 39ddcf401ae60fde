/* SPDX-License-Identifier: MIT */
/* A file as a series of lines, each cut into tokens.  Blank lines, comments,
   byte order marks and the kind of line ending are dealt with here.  */
#ifndef ANNOT_CORE_LINES_H
#define ANNOT_CORE_LINES_H

#include "core/arena.h"
#include "core/error.h"

/* One more than any valid line has.  */
#define ANNOT_MAX_TOKENS 7

struct annot_lines
{
  int fd;
  struct annot_arena *arena;

  /* The current line.  Its tokens are still escaped, and may be changed.  */
  uint64_t number;
  char *tokens[ANNOT_MAX_TOKENS];
  int n_tokens;

  /* The bytes from START up to END are unread, and a null follows them.  */
  char *buffer;
  size_t capacity, start, end;
  bool at_end, after_return;
};

/* Start reading FD.  Fails only if memory runs out.  */
bool annot_lines_open (struct annot_lines *lines, int fd,
                       struct annot_arena *arena);

/* Move to the next line that has tokens.  At the end, there are none.  */
bool annot_lines_next (struct annot_lines *lines, struct annot_error *error);

#endif
