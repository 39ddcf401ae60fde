/* SPDX-License-Identifier: MIT */
#include "core/lines.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "core/reader.h"

#define MIN_BUFFER_BYTES (64 << 10)

static const char byte_order_mark[] = "\xef\xbb\xbf";

bool
annot_lines_open (struct annot_lines *lines, int fd, struct annot_arena *arena)
{
  *lines = (struct annot_lines){ .fd = fd,
                                 .arena = arena,
                                 .capacity = MIN_BUFFER_BYTES };
  lines->buffer = ANNOT_NEW (arena, char, lines->capacity + 1);
  if (!lines->buffer)
    return false;
  lines->buffer[0] = '\0';
  return true;
}

/* Move the unread bytes to the start of a buffer with room for more.  */
static bool
make_room (struct annot_lines *lines, struct annot_error *error)
{
  size_t unread = lines->end - lines->start;
  if (unread > ANNOT_MAX_LINE_BYTES)
    return annot_fail (error, "the line is longer than the limit of %d MiB",
                       ANNOT_MAX_LINE_BYTES >> 20);

  char *buffer = lines->buffer;
  if (unread == lines->capacity)
    {
      lines->capacity = 2 * unread < ANNOT_MAX_LINE_BYTES
                            ? 2 * unread
                            : ANNOT_MAX_LINE_BYTES + 1;
      buffer = ANNOT_NEW (lines->arena, char, lines->capacity + 1);
      if (!buffer)
        return annot_fail_memory (error);
    }
  lines->buffer = memmove (buffer, lines->buffer + lines->start, unread);
  lines->start = 0;
  lines->end = unread;
  return true;
}

/* Fill the buffer, so that a long line is searched only a few times.  */
static bool
refill (struct annot_lines *lines, struct annot_error *error)
{
  if (!make_room (lines, error))
    return false;
  while (!lines->at_end && lines->end < lines->capacity)
    {
      ssize_t got = read (lines->fd, lines->buffer + lines->end,
                          lines->capacity - lines->end);
      if (got < 0 && errno != EINTR)
        return annot_fail_system (error, "read");
      lines->end += got > 0 ? (size_t)got : 0;
      lines->at_end = got == 0;
    }
  lines->buffer[lines->end] = '\0';
  return true;
}

/* Set *LINE to the next line, without its ending, or to null.  */
static bool
next_line (struct annot_lines *lines, char **line, struct annot_error *error)
{
  lines->number++;
  for (;;)
    {
      char *start = lines->buffer + lines->start;
      char *stop = start + strcspn (start, "\r\n");
      if (stop == lines->buffer + lines->end)
        {
          if (lines->at_end)
            {
              *line = stop == start ? NULL : start;
              lines->start = lines->end;
              return true;
            }
          if (!refill (lines, error))
            return false;
          continue;
        }
      if (!*stop)
        return annot_fail (error, "null byte in the file; if it is text, such "
                                  "as UTF-16, save it as UTF-8");

      bool completes_crlf
          = lines->after_return && stop == start && *stop == '\n';
      lines->after_return = *stop == '\r';
      lines->start += (size_t)(stop - start) + 1;
      if (!completes_crlf)
        {
          *stop = '\0';
          *line = start;
          return true;
        }
    }
}

static void
split (struct annot_lines *lines, char *p)
{
  if (*p == byte_order_mark[0]
      && strncmp (p, byte_order_mark, strlen (byte_order_mark)) == 0)
    p += strlen (byte_order_mark);

  while (lines->n_tokens < ANNOT_MAX_TOKENS)
    {
      while (*p && (unsigned char)*p <= ' ')
        p++;
      if (!*p || (*p == '#' && lines->n_tokens == 0))
        return;
      lines->tokens[lines->n_tokens++] = p;
      while ((unsigned char)*p > ' ')
        p++;
      if (*p)
        *p++ = '\0';
    }
}

bool
annot_lines_next (struct annot_lines *lines, struct annot_error *error)
{
  lines->n_tokens = 0;
  while (lines->n_tokens == 0)
    {
      char *line = NULL;
      if (!next_line (lines, &line, error))
        return false;
      if (!line)
        {
          lines->number--;
          break;
        }
      split (lines, line);
    }
  return true;
}
