/* SPDX-License-Identifier: MIT */
#include "format/writer.h"

#include <string.h>

#include "base/replace.h"
#include "base/sink.h"
#include "format/contexts.h"
#include "format/lines.h"
#include "format/token.h"

/* How much of a text is written for each request for room.  */
#define PIECE_BYTES (ANNOT_SINK_SLACK_BYTES / ANNOT_ESCAPE_BYTES)

/* The functions below take the place in the sink's buffer where their output
   starts, and return where it ends.  */

static char *
put_escaped (struct annot_sink *sink, char *out, const char *text)
{
  while (*text)
    {
      out = annot_sink_room (sink, out);
      for (int i = 0; *text && i < PIECE_BYTES; i++)
        out = annot_escape (out, (unsigned char)*text++);
    }
  return annot_sink_room (sink, out);
}

static char *
put_token (struct annot_sink *sink, char *out, const char *text)
{
  return *text ? put_escaped (sink, out, text)
               : stpcpy (out, ANNOT_EMPTY_TOKEN);
}

/* A blank, and the type and value of ATTR, which is not a list.  */
static inline char *
put_value (struct annot_sink *sink, char *out, const struct annot_attr *attr)
{
  static const char type_letters[] = { [ANNOT_TYPE_INTEGER] = 'i',
                                       [ANNOT_TYPE_REAL] = 'f',
                                       [ANNOT_TYPE_STRING] = 's',
                                       [ANNOT_TYPE_LABEL] = 'l' };
  out = annot_sink_room (sink, out);
  *out++ = ' ';
  if (attr->type == ANNOT_TYPE_NULL)
    return stpcpy (out, ANNOT_NULL_TOKEN);
  *out++ = type_letters[attr->type];
  *out++ = ' ';
  if (attr->type == ANNOT_TYPE_INTEGER && !attr->negative)
    return annot_format_count (out, attr->value.count);
  char number[ANNOT_NUMBER_BYTES];
  return put_token (sink, out, annot_attr_value_text (attr, number));
}

static char *
put_attr (struct annot_sink *sink, char *out, struct annot_attr *attr,
          bool is_version_3)
{
  const struct annot_key_info *info = &annot_keys[attr->key];
  out = annot_format_count (annot_sink_room (sink, out), attr->id);
  *out++ = ' ';
  out = mempcpy (out, info->name, info->length);
  if (attr->key == ANNOT_KEY_OTHER || *attr->suffix)
    out = put_token (sink, out, attr->suffix);

  struct annot_list list = annot_attr_values (attr);
  if (is_version_3)
    out = annot_format_count (stpcpy (out, " "), list.count);
  for (size_t i = 0; i < list.count; i++)
    out = put_value (sink, out, &list.values[i]);
  *out++ = '\n';
  return out;
}

static bool
has_list (const struct annot_attrs *attrs)
{
  for (size_t i = 0; i < attrs->count; i++)
    if (attrs->items[i].type == ANNOT_TYPE_LIST)
      return true;
  return false;
}

static char *
put_block (struct annot_sink *sink, char *out, const struct annot_block *block)
{
  const struct annot_attrs *attrs = &block->attrs;
  size_t first_cb = annot_attrs_seek (attrs, ANNOT_LEVEL_CB, 0, 0);
  size_t first_op = annot_attrs_seek (attrs, ANNOT_LEVEL_OP, 0, 0);
  bool is_version_3 = has_list (attrs);

  out = stpcpy (annot_sink_room (sink, out), ANNOT_VERSION_COMMENT);
  out = stpcpy (out, is_version_3 ? "3\nbegin " : "1\nbegin ");
  out = put_token (sink, out, block->name);
  out = annot_format_count (stpcpy (out, " "), first_cb);
  out = annot_format_count (stpcpy (out, " "), first_op - first_cb);
  out = annot_format_count (stpcpy (out, " "), attrs->count - first_op);
  out = annot_format_real (stpcpy (out, " "), block->weight);
  *out++ = '\n';

  for (size_t i = 0; i < attrs->count; i++)
    out = put_attr (sink, out, &attrs->items[i], is_version_3);

  out = put_token (sink, stpcpy (out, "end "), block->name);
  return stpcpy (out, "\n\n");
}

bool
annot_write_fd (struct annot_profile *profile, int fd,
                struct annot_error *error)
{
  if (!annot_profile_settle (profile, error))
    return false;
  annot_bound_saved_contexts (profile);
  if (!annot_profile_settle (profile, error))
    return false;
  struct annot_sink sink;
  char *out = annot_sink_open (&sink, fd, profile->arena);
  if (!out)
    return annot_fail_memory (error);

  if (profile->header)
    out = put_block (&sink, out, profile->header);
  for (size_t i = 0; i < profile->n_blocks && !sink.failure; i++)
    out = put_block (&sink, out, profile->blocks[i]);
  if (profile->contexts)
    out = put_block (&sink, out, profile->contexts);
  return annot_sink_close (&sink, out, error);
}

bool
annot_write_file (struct annot_profile *profile, const char *path,
                  struct annot_error *error)
{
  struct annot_replacement replacement;
  if (!annot_replace_begin (&replacement, path, ANNOT_UNNAMED, profile->arena,
                            error))
    return false;
  if (annot_write_fd (profile, replacement.fd, error))
    return annot_replace_commit (&replacement, error);
  annot_replace_cancel (&replacement);
  return false;
}
