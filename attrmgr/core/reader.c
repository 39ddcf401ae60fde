/* SPDX-License-Identifier: MIT */
/* A file is a series of blocks:

     begin NAME FN-COUNT CB-COUNT OP-COUNT WEIGHT
     ID NAME [TYPE] VALUE        as many as the three counts say
     end NAME

   A function's own attributes may lack the ID.  */
#include "core/reader.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "core/header.h"
#include "core/lines.h"
#include "core/token.h"

#define N_LEVELS (ANNOT_LEVEL_OP + 1)

/* A begin line is believed this far when memory is set aside.  */
#define MAX_RESERVED_ATTRS (1 << 20)

#define FINGERPRINT_DIGITS 16

struct reader
{
  struct annot_lines lines;
  struct annot_profile *profile;
  struct annot_error *error;

  /* The block being read.  */
  struct annot_block block;
  uint64_t begin_line;
  uint64_t promised[N_LEVELS];
  bool is_header;
  enum annot_key last_key;
};

static bool
is_digits (const char *text)
{
  return *text && !text[strspn (text, "0123456789")];
}

/* Parse TOKEN, which messages call WHAT, as a count of at most LIMIT.  */
static bool
parse_count (const char *token, const char *what, uint64_t limit,
             uint64_t *count, struct annot_error *error)
{
  const char *end = annot_scan_count (token, count);
  if (end && !*end && *count <= limit)
    return true;
  if (is_digits (token))
    return annot_fail (error, "%s '%.80s' is above the limit of %" PRIu64, what,
                       token, limit);
  return annot_fail (error, "%s '%.80s' is not a whole number", what, token);
}

static bool
parse_integer (const char *token, struct annot_attr *attr,
               struct annot_error *error)
{
  bool minus = *token == '-';
  const char *digits = token + (minus || *token == '+');
  const char *end = annot_scan_count (digits, &attr->value.count);
  if (!end || *end || (minus && attr->value.count > (uint64_t)INT64_MAX + 1))
    return annot_fail (error, "value '%.80s' %s", token,
                       is_digits (digits) ? "does not fit in 64 bits"
                                          : "is not an integer");
  attr->type = ANNOT_TYPE_INTEGER;
  attr->negative = minus && attr->value.count != 0;
  return true;
}

static bool
parse_value (const char *type, char *token, struct annot_attr *attr,
             struct annot_error *error)
{
  switch (type[1] ? '\0' : type[0])
    {
    case 'i':
      return parse_integer (token, attr, error);

    case 'f':
      attr->type = ANNOT_TYPE_REAL;
      return annot_parse_real (token, &attr->value.real)
             || annot_fail (error, "value '%.80s' is not a real number", token);

    case 's':
    case 'l':
      attr->type = *type == 's' ? ANNOT_TYPE_STRING : ANNOT_TYPE_LABEL;
      annot_unescape (token);
      attr->value.text = token;
      return true;

    default:
      return annot_fail (error, "type '%.80s' is not one of i, f, s and l",
                         type);
    }
}

/* Everything downstream relies on known attributes having their types.  */
static bool
check_value (const struct annot_attr *attr, struct annot_error *error)
{
  const struct annot_key_info *info = &annot_keys[attr->key];
  if (info->role == ANNOT_ROLE_BARE)
    return true;
  if (info->role == ANNOT_ROLE_TEXT && !annot_attr_is_text (attr))
    return annot_fail (error, "'%s%.80s' must be a string, of type s",
                       info->name, attr->suffix);
  if (info->role != ANNOT_ROLE_TEXT
      && (attr->type != ANNOT_TYPE_INTEGER || attr->negative))
    return annot_fail (error, "'%s%.80s' must be an integer of 0 or more",
                       info->name, attr->suffix);

  if (attr->key == ANNOT_KEY_FORMAT && attr->value.count > ANNOT_FORMAT)
    return annot_fail (error,
                       "the file has format %" PRIu64 ", but this annot reads "
                       "only up to format %d; use a newer annot",
                       attr->value.count, ANNOT_FORMAT);
  if (attr->key == ANNOT_KEY_FINGERPRINT
      && (strspn (attr->value.text, "0123456789abcdef") != FINGERPRINT_DIGITS
          || attr->value.text[FINGERPRINT_DIGITS]))
    return annot_fail (
        error, "fingerprint '%.80s' is not %d lower-case hexadecimal digits",
        attr->value.text, FINGERPRINT_DIGITS);
  return true;
}

static bool
parse_attr (struct reader *reader, enum annot_level level)
{
  struct annot_error *error = reader->error;
  char **tokens = reader->lines.tokens;
  int n_tokens = reader->lines.n_tokens;
  bool has_id = level != ANNOT_LEVEL_FN || is_digits (tokens[0]);
  int n_fields = n_tokens - has_id;
  if (n_fields != 2 && n_fields != 3)
    return annot_fail (error,
                       "too %s fields; expected 'ID NAME INTEGER' or "
                       "'ID NAME TYPE VALUE'",
                       n_fields < 2 ? "few" : "many");

  uint64_t id = 0;
  if (level != ANNOT_LEVEL_FN
      && !parse_count (tokens[0], "id", UINT32_MAX, &id, error))
    return false;

  char *name = tokens[has_id];
  enum annot_scope scope = reader->is_header && level == ANNOT_LEVEL_FN
                               ? ANNOT_IN_HEADER
                               : 1 << level;
  enum annot_key key
      = annot_key_named (name, annot_unescape (name), scope, reader->last_key);
  reader->last_key = key;

  struct annot_attr attr = { .id = (uint32_t)id,
                             .level = level,
                             .key = key,
                             .suffix = name + annot_keys[key].length };
  const char *type = n_fields == 3 ? tokens[n_tokens - 2] : "i";
  if (!parse_value (type, tokens[n_tokens - 1], &attr, error)
      || !check_value (&attr, error))
    return false;
  annot_attrs_add (&reader->block.attrs, &attr);
  return true;
}

static bool
starts_with (const struct reader *reader, const char *keyword)
{
  const char *first = reader->lines.tokens[0];
  return *first == *keyword && strcmp (first, keyword) == 0;
}

static bool
parse_begin (struct reader *reader)
{
  struct annot_error *error = reader->error;
  struct annot_arena *arena = reader->profile->arena;
  char **tokens = reader->lines.tokens;
  if (!starts_with (reader, "begin"))
    return annot_fail (error, "expected 'begin', not '%.80s'", tokens[0]);
  if (reader->lines.n_tokens != 6)
    return annot_fail (error, "expected 'begin NAME FN-COUNT CB-COUNT "
                              "OP-COUNT WEIGHT'");

  uint64_t total = 0;
  for (int level = 0; level < N_LEVELS; level++)
    {
      if (!parse_count (tokens[2 + level], "count", UINT32_MAX,
                        &reader->promised[level], error))
        return false;
      total += reader->promised[level];
    }
  double weight;
  if (!annot_parse_real (tokens[5], &weight) || weight < 0)
    return annot_fail (error, "weight '%.80s' is not a number of 0 or more",
                       tokens[5]);

  annot_unescape (tokens[1]);
  reader->begin_line = reader->lines.number;
  reader->is_header = strcmp (tokens[1], ANNOT_HEADER_NAME) == 0;
  reader->block
      = (struct annot_block){ .name = annot_arena_copy (arena, tokens[1]),
                              .weight = weight,
                              .attrs.arena = arena };
  annot_attrs_reserve (&reader->block.attrs,
                       total < MAX_RESERVED_ATTRS ? total : MAX_RESERVED_ATTRS);
  return !arena->exhausted || annot_fail_memory (error);
}

static bool
fail_block (const struct reader *reader, const char *problem)
{
  return annot_fail (reader->error,
                     "'%.200s', which begins on line %" PRIu64 ", %s",
                     reader->block.name, reader->begin_line, problem);
}

static bool
next_line_of_block (struct reader *reader)
{
  if (!annot_lines_next (&reader->lines, reader->error))
    return false;
  return reader->lines.n_tokens > 0
         || fail_block (reader, "is cut short by the end of the file");
}

static bool
read_attrs (struct reader *reader)
{
  for (enum annot_level level = 0; level < N_LEVELS; level++)
    for (uint64_t i = 0; i < reader->promised[level]; i++)
      {
        if (!next_line_of_block (reader))
          return false;
        if (starts_with (reader, "end") || starts_with (reader, "begin"))
          return fail_block (reader,
                             "has fewer attributes than that line counts");
        if (!parse_attr (reader, level))
          return false;
      }
  return true;
}

static bool
read_end (struct reader *reader)
{
  if (!next_line_of_block (reader))
    return false;
  if (starts_with (reader, "begin"))
    return fail_block (reader, "has no 'end'");
  if (!starts_with (reader, "end"))
    return fail_block (reader, "has more attributes than that line counts");

  if (reader->lines.n_tokens == 2)
    {
      annot_unescape (reader->lines.tokens[1]);
      if (strcmp (reader->lines.tokens[1], reader->block.name) == 0)
        return true;
    }
  return fail_block (reader, "must end with 'end' and the same name");
}

/* Adding up a repeated line would hide a slip of the editor.  */
static bool
refuse_repeats (struct reader *reader)
{
  struct annot_attrs *attrs = &reader->block.attrs;
  if (!annot_attrs_sort (attrs))
    return annot_fail_memory (reader->error);
  for (size_t i = 1; i < attrs->count; i++)
    {
      const struct annot_attr *attr = &attrs->items[i];
      if (annot_attr_compare (attr - 1, attr) == 0)
        return annot_fail (reader->error,
                           "'%.200s' has '%s%.80s' of id %" PRIu32 " twice",
                           reader->block.name, annot_keys[attr->key].name,
                           attr->suffix, attr->id);
    }
  return true;
}

static bool
keep_block (struct reader *reader)
{
  struct annot_block *block = &reader->block;
  if (!refuse_repeats (reader)
      || !annot_attrs_settle (&block->attrs, reader->error))
    return false;
  if (reader->is_header)
    return annot_header_merge (reader->profile, block, reader->error);

  block->source
      = annot_attrs_text (&block->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_SOURCE);
  block->fingerprint = annot_attrs_text (&block->attrs, ANNOT_LEVEL_FN, 0,
                                         ANNOT_KEY_FINGERPRINT);
  struct annot_block *kept = annot_profile_find (reader->profile, block);
  if (kept)
    return annot_block_add (kept, block, reader->error);
  kept = annot_profile_insert (reader->profile, block);
  if (!kept)
    return annot_fail_memory (reader->error);
  *kept = *block;
  return true;
}

bool
annot_read_fd (struct annot_profile *profile, int fd, struct annot_error *error)
{
  struct reader reader = { .profile = profile, .error = error };
  if (!annot_lines_open (&reader.lines, fd, profile->arena))
    return annot_fail_memory (error);
  while (annot_lines_next (&reader.lines, error))
    {
      if (reader.lines.n_tokens == 0)
        return annot_profile_settle (profile, error);
      if (!parse_begin (&reader) || !read_attrs (&reader)
          || !read_end (&reader))
        break;
      if (!keep_block (&reader))
        {
          error->line = reader.begin_line;
          return false;
        }
    }
  if (!error->system)
    error->line = reader.lines.number;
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
