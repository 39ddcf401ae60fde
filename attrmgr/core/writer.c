/* SPDX-License-Identifier: MIT */
#include "core/writer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "core/replace.h"
#include "core/token.h"

#define BUFFER_BYTES (64 << 10)

/* The buffer is checked once a line and once for each byte of a name or
   string.  This is more than is ever written between two checks.  */
#define SLACK_BYTES 256

/* The functions below take the place in the buffer where their output starts,
   and return where it ends.  */
struct writer
{
  int fd;
  char *buffer;
  int failure; /* The errno value of the first write that failed.  */
};

static char *
flush (struct writer *writer, const char *end)
{
  for (const char *p = writer->buffer; p < end && !writer->failure;)
    {
      ssize_t written = write (writer->fd, p, (size_t)(end - p));
      if (written >= 0)
        p += written;
      else if (errno != EINTR)
        writer->failure = errno;
    }
  return writer->buffer;
}

static inline char *
make_room (struct writer *writer, char *out)
{
  return out - writer->buffer < BUFFER_BYTES ? out : flush (writer, out);
}

static char *
put_escaped (struct writer *writer, char *out, const char *text)
{
  for (; *text; text++)
    out = annot_escape (make_room (writer, out), (unsigned char)*text);
  return out;
}

static char *
put_token (struct writer *writer, char *out, const char *text)
{
  return *text ? put_escaped (writer, out, text)
               : stpcpy (out, ANNOT_EMPTY_TOKEN);
}

static char *
put_attr (struct writer *writer, char *out, const struct annot_attr *attr)
{
  static const char type_letters[] = { [ANNOT_TYPE_INTEGER] = 'i',
                                       [ANNOT_TYPE_REAL] = 'f',
                                       [ANNOT_TYPE_STRING] = 's',
                                       [ANNOT_TYPE_LABEL] = 'l' };
  const struct annot_key_info *info = &annot_keys[attr->key];

  out = annot_format_count (make_room (writer, out), attr->id);
  *out++ = ' ';
  out = mempcpy (out, info->name, info->length);
  if (attr->key == ANNOT_KEY_OTHER || *attr->suffix)
    out = put_token (writer, out, attr->suffix);
  *out++ = ' ';
  *out++ = type_letters[attr->type];
  *out++ = ' ';
  char number[ANNOT_NUMBER_BYTES];
  out = put_token (writer, out, annot_attr_value_text (attr, number));
  *out++ = '\n';
  return out;
}

static char *
put_block (struct writer *writer, char *out, const struct annot_block *block)
{
  const struct annot_attrs *attrs = &block->attrs;
  size_t first_cb = annot_attrs_seek (attrs, ANNOT_LEVEL_CB, 0, 0);
  size_t first_op = annot_attrs_seek (attrs, ANNOT_LEVEL_OP, 0, 0);

  out = stpcpy (make_room (writer, out),
                "# Attribute Manager file --- Version 1\nbegin ");
  out = put_token (writer, out, block->name);
  out = annot_format_count (stpcpy (out, " "), first_cb);
  out = annot_format_count (stpcpy (out, " "), first_op - first_cb);
  out = annot_format_count (stpcpy (out, " "), attrs->count - first_op);
  out = annot_format_real (stpcpy (out, " "), block->weight);
  *out++ = '\n';

  for (size_t i = 0; i < attrs->count; i++)
    out = put_attr (writer, out, &attrs->items[i]);

  out = put_token (writer, stpcpy (out, "end "), block->name);
  return stpcpy (out, "\n\n");
}

bool
annot_write_fd (struct annot_profile *profile, int fd,
                struct annot_error *error)
{
  if (!annot_profile_settle (profile, error))
    return false;
  char *out = annot_arena_scratch (profile->arena, BUFFER_BYTES + SLACK_BYTES);
  if (!out)
    return annot_fail_memory (error);

  struct writer writer = { .fd = fd, .buffer = out };
  if (profile->header)
    out = put_block (&writer, out, profile->header);
  for (size_t i = 0; i < profile->n_blocks && !writer.failure; i++)
    out = put_block (&writer, out, profile->blocks[i]);
  flush (&writer, out);

  errno = writer.failure;
  return !writer.failure || annot_fail_system (error, "write");
}

bool
annot_write_file (struct annot_profile *profile, const char *path,
                  struct annot_error *error)
{
  struct annot_replacement replacement;
  if (!annot_replace_begin (&replacement, path, profile->arena, error))
    return false;
  if (annot_write_fd (profile, replacement.fd, error))
    return annot_replace_commit (&replacement, error);
  annot_replace_cancel (&replacement);
  return false;
}
