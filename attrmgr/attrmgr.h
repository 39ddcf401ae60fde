/* SPDX-License-Identifier: MIT */
/* libattrmgr: annotation files for your own analyses.  Link with -lattrmgr.

   A file in memory owns its blocks, and every string that is got from them,
   until it is freed.  Strings that are passed in are copied.  One thread uses
   a file at a time.  Nothing here prints or exits: a function that fails
   returns false or null, and annot_file_error says why.  */
#ifndef ANNOT_ATTRMGR_H
#define ANNOT_ATTRMGR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
  /* clang-format on */

  struct annot_file;

  /* A function, or one place where it was inlined.  */
  struct annot_block;

  struct annot_list;

  enum annot_file_level
  {
    ANNOT_FILE_FN, /* The function itself, whose id is 0.  */
    ANNOT_FILE_CB, /* A control block.  */
    ANNOT_FILE_OP  /* An operation: a statement.  */
  };

  enum annot_file_type
  {
    ANNOT_FILE_NONE,    /* No such attribute, or an empty place in a list.  */
    ANNOT_FILE_COUNT,   /* An integer of 0 or more.  */
    ANNOT_FILE_INTEGER, /* One that is below 0, when it is read.  */
    ANNOT_FILE_REAL,
    ANNOT_FILE_STRING,
    ANNOT_FILE_LABEL,
    ANNOT_FILE_LIST
  };

  /* The members that do not belong to TYPE are zero when it is read.  */
  struct annot_file_value
  {
    enum annot_file_type type;
    uint64_t count;
    int64_t integer;
    double real;
    const char *text; /* Of a string or a label.  */
    const struct annot_list *list;
  };

  struct annot_file_attr
  {
    enum annot_file_level level;
    uint32_t id;
    const char *name;
    struct annot_file_value value;
  };

  /* Files.  */

  /* An empty one, or null if memory runs out.  */
  struct annot_file *annot_file_new (void);

  /* FILE may be null.  */
  void annot_file_free (struct annot_file *file);

  /* The latest failure, as "x.annot:4: value '25O0' is not an integer".  */
  const char *annot_file_error (const struct annot_file *file);

  /* Add the file at PATH to FILE, as `gen_annotate combine add' would.  If PATH
     cannot be read, FILE stays as it was.  If the two cannot be added, FILE is
     fit only for annot_file_error and annot_file_free.  */
  bool annot_file_read (struct annot_file *file, const char *path);

  /* Likewise, but only the header and the COUNT functions at NAMES, with their
     inlined copies.  This seeks by PATH's index, if that is current.  */
  bool annot_file_read_functions (struct annot_file *file, const char *path,
                                  const char *const *names, size_t count);

  /* Replace the file at PATH by FILE, whole or not at all.  */
  bool annot_file_write (struct annot_file *file, const char *path);

  /* Blocks.  */

  /* The block of index I, by name, or null past the last.  The header is not
     among them.  */
  struct annot_block *annot_file_block (struct annot_file *file, size_t i);

  /* The first block called NAME, or null.  ".profile" is the header.  */
  struct annot_block *annot_file_find (struct annot_file *file,
                                       const char *name);

  /* Add WEIGHT to the block called NAME that has no source and no fingerprint,
     making one if need be, and return it.  */
  struct annot_block *annot_file_add_block (struct annot_file *file,
                                            const char *name, double weight);

  const char *annot_block_name (const struct annot_block *block);

  /* The number of runs.  */
  double annot_block_weight (const struct annot_block *block);

  /* Attributes.  */

  /* Set ATTR to that of index I in BLOCK, by level and id.  Return false past
     the last, or if memory runs out.  */
  bool annot_block_attr (struct annot_block *block, size_t i,
                         struct annot_file_attr *attr);

  struct annot_file_value annot_block_get (const struct annot_block *block,
                                           enum annot_file_level level,
                                           uint32_t id, const char *name);

  /* Add ATTR to BLOCK of FILE, or replace its namesake; a value of no type
     removes that.  Refuses what the reader would, and a change to a function's
     source or fingerprint.  */
  bool annot_file_set (struct annot_file *file, struct annot_block *block,
                       const struct annot_file_attr *attr);

  size_t annot_list_length (const struct annot_list *list);

  /* The value of index I, which is below the length.  */
  struct annot_file_value annot_list_value (const struct annot_list *list,
                                            size_t i);

/* clang-format off */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* clang-format on */

#endif
