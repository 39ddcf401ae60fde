/* SPDX-License-Identifier: MIT */
/* A file is a series of blocks:

     begin NAME FN-COUNT CB-COUNT OP-COUNT WEIGHT
     ...                         as many attributes as the three counts say
     end NAME

   Each is put together in an arena that the next one reuses, and then copied
   or added to the profile.  So memory follows the result, not the file.  */
#include "format/reader.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "format/contexts.h"
#include "format/header.h"
#include "format/parse.h"

#define N_LEVELS (ANNOT_LEVEL_OP + 1)

/* Enough for most blocks.  A begin line is not believed about memory.  */
#define MIN_RESERVED_ATTRS 4096

/* IMPACT's newest.  */
#define MAX_VERSION 3

struct annot_reader
{
  struct annot_lines lines;
  struct annot_error *error;

  /* The block being read.  */
  struct annot_arena arena;
  struct annot_block block;
  uint64_t promised[N_LEVELS];
  uint64_t version;
  struct annot_line_context context;
};

struct annot_reader *
annot_reader_new (int fd, struct annot_arena *arena)
{
  struct annot_reader *reader = ANNOT_NEW (arena, struct annot_reader, 1);
  if (!reader)
    return NULL;
  *reader = (struct annot_reader){ .arena.parent = arena,
                                   .context.arena = &reader->arena };
  return annot_lines_open (&reader->lines, fd, arena) ? reader : NULL;
}

static inline bool
starts_with (const struct annot_reader *reader, const char *keyword)
{
  const char *first = reader->lines.tokens[0].text;
  return *first == *keyword && strcmp (first, keyword) == 0;
}

static bool
parse_begin (struct annot_reader *reader)
{
  struct annot_error *error = reader->error;
  struct annot_token *tokens = reader->lines.tokens;
  reader->version = reader->lines.version;
  if (reader->version > MAX_VERSION)
    return annot_fail (error,
                       "the comment above announces version %" PRIu64
                       ", but annot reads only versions 1 to %d",
                       reader->version, MAX_VERSION);
  if (!starts_with (reader, "begin"))
    return annot_fail (error, "expected 'begin', not '%.80s'", tokens[0].text);
  if (reader->lines.n_tokens != 6)
    return annot_fail (error, "expected 'begin NAME FN-COUNT CB-COUNT "
                              "OP-COUNT WEIGHT'");

  for (int level = 0; level < N_LEVELS; level++)
    if (!annot_parse_count (tokens[2 + level].text, "count", UINT32_MAX,
                            &reader->promised[level], error))
      return false;
  double weight;
  if (!annot_parse_real (tokens[5].text, &weight) || weight < 0)
    return annot_fail (error, "weight '%.80s' is not a number of 0 or more",
                       tokens[5].text);
  if (!annot_parse_text (&tokens[1], error))
    return false;

  struct annot_arena *arena = &reader->arena;
  annot_arena_clear (arena);
  reader->context.in_header
      = strcmp (tokens[1].text, ANNOT_HEADER_NAME) == 0
        || strcmp (tokens[1].text, ANNOT_CONTEXTS_NAME) == 0;
  reader->context.is_version_3 = reader->version == 3;
  reader->block
      = (struct annot_block){ .name = annot_arena_copy (arena, tokens[1].text),
                              .weight = weight,
                              .line = reader->lines.number,
                              .attrs.arena = arena };
  return reader->block.name || annot_fail_memory (error);
}

static bool
fail_block (const struct annot_reader *reader, const char *problem)
{
  return annot_fail (reader->error,
                     "'%.200s', which begins on line %" PRIu64 ", %s",
                     reader->block.name, reader->block.line, problem);
}

static inline bool
next_line_of_block (struct annot_reader *reader)
{
  if (!annot_lines_next (&reader->lines, reader->error))
    return false;
  return reader->lines.n_tokens > 0
         || fail_block (reader, "is cut short by the end of the file");
}

/* Parsing into the attribute's final slot saves a copy that would stall on the
   narrow stores before it.  */
static inline bool
read_attr (struct annot_reader *reader)
{
  if (!next_line_of_block (reader))
    return false;
  if (starts_with (reader, "end") || starts_with (reader, "begin"))
    return fail_block (reader, "has fewer attributes than that line counts");

  struct annot_attrs *attrs = &reader->block.attrs;
  if (attrs->count == attrs->capacity
      && !annot_attrs_reserve (attrs, MIN_RESERVED_ATTRS))
    return annot_fail_memory (reader->error);
  struct annot_attr *attr = &attrs->items[attrs->count++];
  return annot_parse_attr (&reader->lines, &reader->context, attr,
                           reader->error)
         && (annot_attr_own (attr, attrs->arena)
             || annot_fail_memory (reader->error));
}

static bool
read_attrs (struct annot_reader *reader)
{
  for (enum annot_level level = 0; level < N_LEVELS; level++)
    {
      reader->context.level = level;
      for (uint64_t i = 0; i < reader->promised[level]; i++)
        if (!read_attr (reader))
          return false;
    }
  return true;
}

static bool
parse_end (struct annot_reader *reader)
{
  if (starts_with (reader, "begin"))
    return fail_block (reader, "has no 'end'");
  if (!starts_with (reader, "end"))
    return fail_block (reader, "has more attributes than that line counts");

  /* A comment inside a block does not count, since skimming may miss it.  */
  reader->lines.version = reader->version;
  struct annot_token *name = &reader->lines.tokens[1];
  return (reader->lines.n_tokens == 2 && annot_parse_text (name, reader->error)
          && strcmp (name->text, reader->block.name) == 0)
         || fail_block (reader, "must end with 'end' and the same name");
}

/* Read the block whose "begin" is the current line.  */
static bool
read_block (struct annot_reader *reader)
{
  return parse_begin (reader) && read_attrs (reader)
         && next_line_of_block (reader) && parse_end (reader);
}

/* Sort the block's attributes, and refuse any that is repeated: adding the two
   up would hide a slip of the editor.  Version 3 may repeat a line exactly,
   since IMPACT writes EXEC twice for a branch that is also predicated.  */
static bool
settle_repeats (struct annot_reader *reader)
{
  struct annot_attrs *attrs = &reader->block.attrs;
  if (annot_attrs_first_disorder (attrs) == attrs->count)
    return true;
  if (!annot_attrs_sort (attrs))
    return annot_fail_memory (reader->error);

  struct annot_attr *last = attrs->items;
  for (const struct annot_attr *attr = last + 1;
       attr < attrs->items + attrs->count; attr++)
    if (annot_attr_compare (last, attr) != 0)
      *++last = *attr;
    else if (!reader->context.is_version_3
             || !annot_attr_same_value (last, attr))
      return annot_fail (reader->error,
                         "'%.200s' has '%s%.80s' of id %" PRIu32 " twice",
                         reader->block.name, annot_keys[attr->key].name,
                         attr->suffix, attr->id);
  attrs->count = (size_t)(last + 1 - attrs->items);
  return true;
}

static bool
keep_block (struct annot_reader *reader, struct annot_profile *profile)
{
  struct annot_block *block = &reader->block;
  if (!settle_repeats (reader))
    return false;
  if (reader->context.in_header)
    return strcmp (block->name, ANNOT_HEADER_NAME) == 0
               ? annot_header_merge (profile, block, reader->error)
               : annot_contexts_merge (profile, block, reader->error);

  annot_block_identify (block);
  struct annot_block *total
      = profile->sum ? annot_profile_find (profile->sum, block) : NULL;
  if (total)
    {
      if (!annot_block_add (total, block, reader->error))
        return false;
      block->weight = 0;
      block->attrs.count = 0;
    }
  return annot_profile_add (profile, block, reader->error);
}

bool
annot_read_fd (struct annot_profile *profile, int fd, struct annot_error *error)
{
  struct annot_reader *reader = annot_reader_new (fd, profile->arena);
  if (!reader)
    return annot_fail_memory (error);
  reader->error = error;
  while (annot_lines_next (&reader->lines, error))
    {
      if (reader->lines.n_tokens == 0)
        return annot_profile_settle (profile, error);
      if (!read_block (reader))
        break;
      if (!keep_block (reader, profile))
        {
          error->line = error->system ? 0 : reader->block.line;
          return false;
        }
    }
  if (!error->system)
    error->line = reader->lines.number;
  return false;
}

bool
annot_read_file (struct annot_profile *profile, const char *path,
                 struct annot_error *error)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return annot_fail_system (error, "open");
  bool ok = annot_read_fd (profile, fd, error);
  close (fd);
  return ok;
}

bool
annot_refuse_empty (const struct annot_profile *profile,
                    struct annot_error *error)
{
  if (profile->header || profile->n_blocks > 0)
    return true;
  annot_fail (error, "the file holds no annotations");
  error->line = 1;
  return false;
}

bool
annot_reader_skim (struct annot_reader *reader, const char **name,
                   struct annot_block_start *start, struct annot_error *error)
{
  reader->error = error;
  *name = NULL;
  if (!annot_lines_next (&reader->lines, error))
    return false;
  if (reader->lines.n_tokens == 0)
    return true;
  if (!parse_begin (reader))
    return false;
  *name = reader->block.name;
  *start = (struct annot_block_start){ annot_lines_tell (&reader->lines),
                                       reader->context.is_version_3 };
  do
    {
      annot_lines_skip (&reader->lines, "end");
      if (!next_line_of_block (reader))
        return false;
    }
  while (!starts_with (reader, "end"));
  return parse_end (reader);
}

bool
annot_reader_fetch (struct annot_reader *reader, const char *name,
                    struct annot_block_start start,
                    struct annot_profile *profile, struct annot_error *error)
{
  reader->error = error;
  reader->lines.version = start.is_version_3 ? 3 : 0;
  if (!annot_lines_seek (&reader->lines, start.offset, error)
      || !annot_lines_next (&reader->lines, error))
    return false;
  if (reader->lines.n_tokens == 0 || !read_block (reader)
      || strcmp (reader->block.name, name) != 0)
    return annot_fail (error, "no sound block '%.200s' is at offset %" PRIu64,
                       name, start.offset);
  return keep_block (reader, profile);
}
